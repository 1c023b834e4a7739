package dev.laurel.formats.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** Tells a compressed stream by its first bytes, and unpacks it. */
final class Compressions {
  /** In KiB. The largest dictionary that xz's own presets use takes a quarter of it. */
  private static final int MOST_MEMORY = 256 << 10;

  private Compressions() {}

  /** The content, or null if the buffer does not begin as a compressed stream. */
  static @Nullable InputStream contentOf(InputBuffer buffer) throws IOException {
    if (buffer.startsWith(0x1F, 0x8B)) {
      return new GzipInput(buffer.rest());
    }
    String codec = codecOf(buffer);
    return codec == null ? null : Library.open(codec, buffer.rest());
  }

  /** The library's own detection would wait for more bytes than a slow stream may have sent. */
  private static @Nullable String codecOf(InputBuffer buffer) throws IOException {
    // The second is a skippable frame, with which parallel compressors begin.
    if (buffer.startsWith(0x28, 0xB5, 0x2F, 0xFD) || buffer.startsWith(0x50, 0x2A, 0x4D, 0x18)) {
      return CompressorStreamFactory.ZSTANDARD;
    }
    if (buffer.startsWith(0xFD, '7', 'z', 'X', 'Z', 0)) {
      return CompressorStreamFactory.XZ;
    }
    // A heading may begin with these letters too, but no block size follows them there.
    return buffer.startsWith('B', 'Z', 'h') && Character.isDigit(buffer.peek(3))
        ? CompressorStreamFactory.BZIP2
        : null;
  }

  /** A class of its own, so that other files load none of the library. */
  private static final class Library {
    static InputStream open(String codec, InputStream packed) throws IOException {
      return new CompressorStreamFactory(true, MOST_MEMORY)
          .createCompressorInputStream(codec, new BufferedInputStream(packed, 64 << 10));
    }
  }
}
