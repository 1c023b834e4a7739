package dev.laurel.formats.row;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.laurel.engine.event.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;

/**
 * How often each fingerprint has come up in one file. Every row without an id needs an entry, so
 * these are open-addressed tables of twelve-byte slots, and large ones are kept off the heap.
 */
public final class FingerprintCounts {
  // Several tables, because one buffer holds at most 2 GiB.
  private static final int TABLES = 32;
  private static final int SLOT = Long.BYTES + Integer.BYTES;
  private static final int LARGEST_ON_HEAP = 1 << 20;

  private final ByteBuffer[] tables = new ByteBuffer[TABLES];
  private final int[] sizes = new int[TABLES];

  public FingerprintCounts() {
    Arrays.setAll(tables, unused -> ByteBuffer.allocate(16 * SLOT));
  }

  /** Counts one more, and returns how many came before it. */
  public int count(long fingerprint) {
    int which = tableOf(fingerprint);
    ByteBuffer table = tables[which];
    int at = find(table, fingerprint);
    int earlier = table.getInt(at + Long.BYTES);
    table.putLong(at, fingerprint).putInt(at + Long.BYTES, earlier + 1);
    if (earlier == 0 && ++sizes[which] > table.capacity() / SLOT / 4 * 3) {
      tables[which] = doubled(table);
    }
    return earlier;
  }

  /** How often it has come up. */
  public int countOf(long fingerprint) {
    ByteBuffer table = tables[tableOf(fingerprint)];
    return table.getInt(find(table, fingerprint) + Long.BYTES);
  }

  private static int tableOf(long fingerprint) {
    return (int) (fingerprint >>> 32) & (TABLES - 1);
  }

  /** A fingerprint of what makes an event a resend of another. It is never stored. */
  public static long identity(Event event) {
    return mix(mix(mix(event.time(), event.id()), event.player()), event.type());
  }

  private static long mix(long seed, String text) {
    long hash = mix(seed, text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
    }
    return mix(hash, 0);
  }

  /** A fingerprint of two numbers. */
  public static long mix(long one, long other) {
    long mixed = (one * 0x9E3779B97F4A7C15L) ^ other;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 29);
  }

  private static int find(ByteBuffer table, long fingerprint) {
    int mask = table.capacity() / SLOT - 1;
    for (int slot = (int) fingerprint & mask; ; slot = (slot + 1) & mask) {
      int at = slot * SLOT;
      if (table.getInt(at + Long.BYTES) == 0 || table.getLong(at) == fingerprint) {
        return at;
      }
    }
  }

  private static ByteBuffer doubled(ByteBuffer table) {
    ByteBuffer larger = allocate(Math.multiplyExact(table.capacity(), 2));
    for (int at = 0; at < table.capacity(); at += SLOT) {
      if (table.getInt(at + Long.BYTES) != 0) {
        larger.put(find(larger, table.getLong(at)), table, at, SLOT);
      }
    }
    return larger;
  }

  private static ByteBuffer allocate(int bytes) {
    if (bytes <= LARGEST_ON_HEAP) {
      return ByteBuffer.allocate(bytes);
    }
    // The mapping outlives the file's name, so nothing is left behind however the process ends.
    try (var file =
        FileChannel.open(Files.createTempFile("laurel-ids-", null), READ, WRITE, DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
