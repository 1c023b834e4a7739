package dev.laurel.offline.scratch;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The disk's part of a merge sort: runs of sorted entries in one temporary file. The file loses its
 * name on opening, so nothing is left behind however the process ends.
 */
public final class SortedRuns implements AutoCloseable {
  /** Keys sort as unsigned bytes. */
  @SuppressWarnings("ArrayRecordComponent") // Never tested for equality.
  public record Keyed(byte[] key, byte[] value) implements Comparable<Keyed> {
    @Override
    public int compareTo(Keyed other) {
      return Arrays.compareUnsigned(key, other.key);
    }
  }

  private static final int LENGTHS = 2 * Integer.BYTES;
  private static final int SMALLEST_BUFFER = 4 << 10;
  private static final int LARGEST_BUFFER = 256 << 10;

  private final class Run {
    private final long end;
    private long position;
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private Keyed head = new Keyed(new byte[0], new byte[0]);

    Run(long start, long end) {
      this.position = start;
      this.end = end;
    }

    /** False at its end. */
    boolean advance() throws IOException {
      if (position == end && !buffer.hasRemaining()) {
        return false;
      }
      fill(LENGTHS);
      head = new Keyed(new byte[buffer.getInt()], new byte[buffer.getInt()]);
      fill(head.key().length + head.value().length);
      buffer.get(head.key()).get(head.value());
      return true;
    }

    private void fill(int needed) throws IOException {
      if (buffer.remaining() >= needed) {
        return;
      }
      int size = Math.max(needed, bufferBytes);
      buffer = size == buffer.capacity() ? buffer.compact() : ByteBuffer.allocate(size).put(buffer);
      buffer.limit((int) Math.min(size, buffer.position() + end - position));
      while (buffer.hasRemaining()) {
        int count = file.read(buffer, position);
        if (count < 0) {
          throw new EOFException("its temporary file was cut short");
        }
        position += count;
      }
      buffer.flip();
    }
  }

  private final Path folder;
  private final long heapBytes;
  private final FileChannel file;
  private final List<Run> unopened = new ArrayList<>();
  private final PriorityQueue<Run> waiting =
      new PriorityQueue<>((a, b) -> a.head.compareTo(b.head));
  private @Nullable Run current;
  private int bufferBytes;

  /** The buffers of all runs share {@code heapBytes}. */
  public SortedRuns(Path folder, long heapBytes) {
    this.folder = folder;
    this.heapBytes = heapBytes;
    try {
      Path path = Files.createTempFile(folder, "laurel-sort-", null);
      file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  /** Before the first {@link #next}. */
  public void add(List<Keyed> sorted) {
    try {
      long start = file.position();
      ByteBuffer out = ByteBuffer.allocate(LARGEST_BUFFER);
      for (Keyed entry : sorted) {
        int size = LENGTHS + entry.key().length + entry.value().length;
        if (size > out.remaining()) {
          write(out);
          out = size > out.capacity() ? ByteBuffer.allocate(size) : out;
        }
        out.putInt(entry.key().length).putInt(entry.value().length);
        out.put(entry.key()).put(entry.value());
      }
      write(out);
      unopened.add(new Run(start, file.position()));
    } catch (IOException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  private void write(ByteBuffer out) throws IOException {
    out.flip();
    while (out.hasRemaining()) {
      file.write(out);
    }
    out.clear();
  }

  /** The value of the least key that is left, or null. */
  public byte @Nullable [] next() {
    try {
      if (!unopened.isEmpty()) {
        open();
      }
      if (current == null || !current.advance()) {
        current = waiting.poll();
      } else if (!waiting.isEmpty() && waiting.element().head.compareTo(current.head) < 0) {
        waiting.add(current);
        current = waiting.remove();
      }
      return current == null ? null : current.head.value();
    } catch (IOException failure) {
      throw new ScratchException(folder, failure);
    }
  }

  private void open() throws IOException {
    long share = heapBytes / unopened.size();
    bufferBytes = (int) Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, share));
    for (Run run : unopened) {
      if (run.advance()) {
        waiting.add(run);
      }
    }
    unopened.clear();
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException failure) {
      throw new ScratchException(folder, failure);
    }
  }
}
