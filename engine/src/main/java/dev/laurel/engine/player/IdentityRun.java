package dev.laurel.engine.player;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Holder;
import java.util.Arrays;

/** Identities in order of time, then hash, as pairs in one array. */
final class IdentityRun {
  private static final long[] NONE = {};
  private static final int OVERHEAD = 96;

  private long[] pairs = NONE;
  private int size;
  private boolean changed;

  static int compare(long time, long hash, long otherTime, long otherHash) {
    return time != otherTime ? Long.compare(time, otherTime) : Long.compare(hash, otherHash);
  }

  int size() {
    return size;
  }

  boolean isChanged() {
    return changed;
  }

  long lastTime() {
    return pairs[2 * size - 2];
  }

  long lastHash() {
    return pairs[2 * size - 1];
  }

  long weight() {
    return pairs.length == 0 ? 0 : OVERHEAD + 8L * pairs.length;
  }

  /** Returns false if it was there. */
  boolean add(long time, long hash, Holder owner) {
    // From the end, where nearly every event belongs.
    int at = size;
    for (; at > 0; at--) {
      int order = compare(time, hash, pairs[2 * at - 2], pairs[2 * at - 1]);
      if (order == 0) {
        return false;
      } else if (order > 0) {
        break;
      }
    }
    if (2 * size == pairs.length) {
      replace(Arrays.copyOf(pairs, 2 * (size + 2 + size / 2)), owner);
    }
    if (at < size) {
      System.arraycopy(pairs, 2 * at, pairs, 2 * at + 2, 2 * (size - at));
    }
    pairs[2 * at] = time;
    pairs[2 * at + 1] = hash;
    size++;
    changed = true;
    return true;
  }

  IdentityRun takeOldest(int count, Holder owner) {
    var oldest = new IdentityRun();
    oldest.replace(Arrays.copyOf(pairs, 2 * count), owner);
    oldest.size = count;
    oldest.changed = true;
    size -= count;
    System.arraycopy(pairs, 2 * count, pairs, 0, 2 * size);
    return oldest;
  }

  private void replace(long[] larger, Holder owner) {
    long before = weight();
    pairs = larger;
    owner.weigh(weight() - before);
  }

  void write(ByteWriter out) {
    out.writeUnsigned(size);
    for (int i = 0; i < size; i++) {
      out.writeSigned(pairs[2 * i] - (i == 0 ? 0 : pairs[2 * i - 2])).writeFixed(pairs[2 * i + 1]);
    }
  }

  IdentityRun read(ByteReader in, Holder owner) {
    size = in.readCount();
    replace(new long[2 * size + 2], owner);
    for (int i = 0; i < size; i++) {
      pairs[2 * i] = in.readSigned() + (i == 0 ? 0 : pairs[2 * i - 2]);
      pairs[2 * i + 1] = in.readFixed();
    }
    return this;
  }
}
