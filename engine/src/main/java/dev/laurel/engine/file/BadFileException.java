package dev.laurel.engine.file;

import dev.laurel.engine.LaurelException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A file cannot be read at all. The message names it and says why, ready to print. */
public final class BadFileException extends LaurelException {
  private final String detail;

  public BadFileException(String file, String detail) {
    super(Kind.INVALID, file + ": " + detail);
    this.detail = detail;
  }

  public BadFileException(String file, IOException cause) {
    this(file, describe(cause));
    initCause(cause);
  }

  /** The message without the file's name. */
  public String detail() {
    return detail;
  }

  public static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "There is no such file.";
    }
    if (cause instanceof AccessDeniedException) {
      return "You have no permission to read it.";
    }

    if (cause instanceof EOFException) {
      return "The file ends too early. It may have been cut off.";
    }
    String why =
        cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
    return "The file cannot be read: " + why + ".";
  }
}
