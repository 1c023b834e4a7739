package dev.laurel.history.format.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** The JDK's reader calls itself for each member, so a run of empty ones would end the stack. */
public final class GzipInput extends GZIPInputStream {
  private boolean reading;

  public GzipInput(InputStream in) throws IOException {
    super(in, 64 * 1024);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (reading || length == 0) {
      return 0;
    }
    reading = true;
    try {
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
