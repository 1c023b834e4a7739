package dev.laurel.cli;

import dev.laurel.engine.file.TextFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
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
    try {
      return TextFile.read(file, LARGEST)
          .map(text -> text.replaceFirst("[\r\n]+\\z", ""))
          .filter(text -> !text.isEmpty())
          .orElseThrow(
              () ->
                  Failure.usage(
                      file + ": it is empty, or over 16 KiB. It should hold only the secret."));
    } catch (CharacterCodingException notText) {
      throw Failure.usage(file + ": it is not UTF-8 text. Save the file as UTF-8.");
    }
  }
}
