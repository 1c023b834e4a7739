package dev.laurel.engine.state;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a store that is being saved to, and shows each holder as one save left it. A holder is a
 * record and its pages, and pages from two saves need not fit together. The store below must take
 * each save whole, and scan as of one instant.
 */
public final class SteadyStore implements Store {
  private final Store moving;
  private final Map<ByteBuffer, byte @Nullable []> seen = new HashMap<>();
  private final Set<ByteBuffer> copiedHolders = new HashSet<>();
  private boolean sawPieces;
  private boolean torn;

  private SteadyStore(Store moving) {
    this.moving = moving;
  }

  /** What the reader makes of the store, or nothing if a save got in between: then try again. */
  public static <T> Optional<T> read(Store moving, Function<Store, T> reader) {
    var steady = new SteadyStore(moving);
    try {
      T result = reader.apply(steady);
      return steady.isWhole() ? Optional.of(result) : Optional.empty();
    } catch (RuntimeException failure) {
      if (steady.isWhole()) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    var wrapped = ByteBuffer.wrap(key);
    if (Character.isLowerCase(key[0])) {
      copyPagesBeside(key);
    } else if (!seen.containsKey(wrapped)) {
      sawPieces |= key[0] == Records.PIECE;
      seen.put(wrapped, moving.get(key));
    }
    return seen.get(wrapped);
  }

  private void copyPagesBeside(byte[] pageKey) {
    var in = new ByteReader(pageKey);
    int letter = in.readByte();
    String name = in.readText();
    byte[] record =
        new ByteWriter().writeByte(Character.toUpperCase(letter)).writeText(name).toBytes();
    if (!copiedHolders.add(ByteBuffer.wrap(record))) {
      return;
    }
    int before = seen.size();
    moving.scan(
        new ByteWriter().writeByte(letter).writeText(name).toBytes(),
        (key, page) -> {
          // Checked as soon as the scan has its snapshot, so that a save during a long scan does
          // not fail it.
          if (seen.size() == before) {
            requireUnchanged(record);
          }
          seen.put(ByteBuffer.wrap(key), page);
        });
    if (seen.size() == before) {
      requireUnchanged(record);
    }
  }

  private void requireUnchanged(byte[] key) {
    if (!isUnchanged(ByteBuffer.wrap(key))) {
      torn = true;
      throw new StateException("The state was saved while it was being read.");
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // Every key was wrapped whole.
  private boolean isUnchanged(ByteBuffer key) {
    return Arrays.equals(seen.get(key), moving.get(key.array()));
  }

  // The pieces of a split value lie outside the scan. They are rare, so all is simply read again.
  private boolean isWhole() {
    return !torn && (!sawPieces || seen.keySet().stream().allMatch(this::isUnchanged));
  }

  @Override
  public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
    throw new UnsupportedOperationException("Holders are steady only when read by name.");
  }

  @Override
  public void put(byte[] key, byte[] value) {
    throw new UnsupportedOperationException("A reader does not write.");
  }

  @Override
  public void delete(byte[] key) {
    throw new UnsupportedOperationException("A reader does not write.");
  }
}
