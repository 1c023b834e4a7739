package dev.laurel.cli.options;

import dev.laurel.engine.file.BadFileException;
import dev.laurel.engine.file.TextFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A secret from a file or the environment, since anyone on a machine can read its arguments. */
public final class SecretText {
  private static final int LARGEST = 16 << 10;

  private SecretText() {}

  /** Without the byte order mark and the line ends that editors and shells add. */
  public static @Nullable String read(@Nullable Path file, String variable) {
    if (file == null) {
      String value = System.getenv(variable);
      return value == null || value.isEmpty() ? null : value;
    }
    String secret = TextFile.read(file, LARGEST, "a secret").replaceFirst("[\r\n]+\\z", "");
    if (secret.isEmpty()) {
      throw new BadFileException(file.toString(), "It is empty. It should hold the secret.");
    }
    return secret;
  }
}
