package dev.laurel.offline.scratch;

import dev.laurel.engine.state.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One stage's part of the scratch database: the keys that begin with its number. */
public final class ScratchStore implements Store {
  private final Scratch scratch;
  private final short number;
  private boolean written;

  public ScratchStore(Scratch scratch, int number) {
    this.scratch = scratch;
    this.number = (short) number;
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
    if (written) {
      scratch.run(
          database ->
              database.scan(
                  own(prefix),
                  (key, value) ->
                      visitor.accept(Arrays.copyOfRange(key, Short.BYTES, key.length), value)));
    }
  }

  private byte[] own(byte[] key) {
    return ByteBuffer.allocate(Short.BYTES + key.length).putShort(number).put(key).array();
  }
}
