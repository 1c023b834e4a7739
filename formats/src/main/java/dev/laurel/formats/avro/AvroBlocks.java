package dev.laurel.formats.avro;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Passes only the complete, non-empty blocks of a container to Avro's reader, which would silently
 * take an empty or truncated block for the end of the file.
 */
final class AvroBlocks extends InputStream {
  private static final int LARGEST_BLOCK = 256 << 20;

  private final PushbackInputStream in;
  private final BinaryDecoder numbers;
  private final ByteArrayOutputStream copy = new ByteArrayOutputStream();
  private final Encoder copier = EncoderFactory.get().directBinaryEncoder(copy, null);
  private InputStream whole;
  private long records;
  private @Nullable IOException damage;

  /** Reads the header. */
  AvroBlocks(InputStream file) throws IOException {
    in = new PushbackInputStream(new BufferedInputStream(file));
    numbers = DecoderFactory.get().directBinaryDecoder(in, null);
    copyBytes(DataFileConstants.MAGIC.length);
    for (long entries; (entries = copyNumber()) != 0; ) {
      if (entries < 0) {
        copyNumber();
      }
      for (long left = Math.abs(entries); left > 0; left--) {
        copyBytes(copyNumber());
        copyBytes(copyNumber());
      }
    }
    copyBytes(DataFileConstants.SYNC_SIZE);
    whole = takeCopy();
  }

  /** The number of records in the blocks passed on so far, by their headers. */
  long records() {
    return records;
  }

  /** The error that ended the stream, or null if the file ended after a whole block. */
  @Nullable IOException damage() {
    return damage;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? whole.read() : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return hasMore() ? whole.read(into, offset, length) : -1;
  }

  private boolean hasMore() throws IOException {
    try {
      for (int next; whole.available() == 0 && damage == null && (next = in.read()) >= 0; ) {
        in.unread(next);
        long count = copyNumber();
        copyBytes(copyNumber());
        copyBytes(DataFileConstants.SYNC_SIZE);
        InputStream block = takeCopy();
        whole = count == 0 ? whole : block;
        records += count;
      }
    } catch (IOException failure) {
      damage = failure;
    }
    return whole.available() > 0;
  }

  private long copyNumber() throws IOException {
    long number = numbers.readLong();
    copier.writeLong(number);
    return number;
  }

  private void copyBytes(long length) throws IOException {
    if (length < 0 || length > LARGEST_BLOCK - copy.size()) {
      throw new IOException("an Avro block is damaged, or larger than 256 MiB");
    }
    byte[] bytes = in.readNBytes((int) length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    copy.write(bytes);
  }

  private InputStream takeCopy() {
    var taken = new ByteArrayInputStream(copy.toByteArray());
    copy.reset();
    return taken;
  }
}
