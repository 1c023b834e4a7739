package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A secret from a file or the environment, since anyone on a machine can read its arguments. */
final class SecretText {
  private static final int LARGEST = 16 << 10;

  private SecretText() {}

  /** Without the byte order mark and the line ends that editors and shells add. */
  static @Nullable String read(@Nullable Path file, String variable) throws IOException {
    if (file == null) {
      String value = System.getenv(variable);
      return value == null || value.isEmpty() ? null : value;
    }
    if (Files.isDirectory(file)) {
      throw Failure.usage(file + ": that is a folder. Name the file that holds the secret.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      // Windows PowerShell's `>` writes UTF-16, whose mark begins with one of these in either
      // order.
      boolean wide = bytes.length > 0 && (bytes[0] == (byte) 0xFF || bytes[0] == (byte) 0xFE);
      String text = new String(bytes, wide ? UTF_16 : UTF_8).replaceAll("^\uFEFF|[\r\n]+\\z", "");
      if (text.isEmpty() || bytes.length > LARGEST) {
        throw Failure.usage(
            file + ": it is empty, or over 16 KiB. It should hold only the secret.");
      }
      return text;
    }
  }
}
