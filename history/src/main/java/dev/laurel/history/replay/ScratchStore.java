package dev.laurel.history.replay;

import dev.laurel.engine.state.Store;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One stage's part of the scratch database: the keys that begin with its number. */
final class ScratchStore implements Store {
  private final Scratch scratch;
  private final byte number;
  private boolean written;

  ScratchStore(Scratch scratch, byte number) {
    this.scratch = scratch;
    this.number = number;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return written ? scratch.use(database -> database.get(own(key))) : null;
  }

  @Override
  public void put(byte[] key, byte[] value) {
    written = true;
    scratch.run(database -> database.put(own(key), value));
  }

  @Override
  public void delete(byte[] key) {
    if (written) {
      scratch.run(database -> database.delete(own(key)));
    }
  }

  @Override
  public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
    if (!written) {
      return;
    }
    byte[] first = own(prefix);
    scratch.run(
        database ->
            database.visitFrom(
                first,
                (key, value) -> {
                  int common = Math.min(key.length, first.length);
                  boolean inside = Arrays.equals(key, 0, common, first, 0, first.length);
                  if (inside) {
                    visitor.accept(Arrays.copyOfRange(key, 1, key.length), value);
                  }
                  return inside;
                }));
  }

  private byte[] own(byte[] key) {
    byte[] whole = new byte[key.length + 1];
    whole[0] = number;
    System.arraycopy(key, 0, whole, 1, key.length);
    return whole;
  }
}
