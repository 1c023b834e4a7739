package dev.laurel.output;

import dev.laurel.topology.FullDisk;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** An unbuffered stream that says where it leads when the disk is full, which Java does not. */
public final class NamedOutput extends FilterOutputStream {
  private final String place;

  public NamedOutput(OutputStream out, String place) {
    super(out);
    this.place = place;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (IOException failure) {
      throw FullDisk.explain(failure, place).map(IOException::new).orElse(failure);
    }
  }
}
