package dev.laurel.formats.input;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/**
 * Reads every member of a gzip stream. The JDK's reader would overflow the stack on many empty
 * ones.
 */
public final class GzipInput extends GZIPInputStream {
  private boolean reading;

  public GzipInput(InputStream in) throws IOException {
    super(
        new FilterInputStream(in) {
          // Java 17 looks for another gzip member only if more bytes are said to be available.
          @Override
          public int available() {
            return 1;
          }
        },
        64 * 1024);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (reading || length == 0) {
      return 0;
    }
    reading = true;
    try {
      // For each new member the JDK calls this method again. Loop here instead.
      int count = 0;
      while (count == 0) {
        count = super.read(into, offset, length);
      }
      return count;
    } finally {
      reading = false;
    }
  }
}
