package dev.laurel.engine.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A file cannot be read at all. The message names it and says why, ready to print. */
public final class BadFileException extends RuntimeException {
  public static final String NOT_UTF_8 = "It is not UTF-8 text. Save the file as UTF-8.";

  public BadFileException(String file, String detail) {
    super(file + ": " + detail);
  }

  public BadFileException(String file, IOException cause) {
    super(file + ": " + describe(cause), cause);
  }

  public static String describe(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "There is no such file.";
    }
    if (cause instanceof AccessDeniedException) {
      return "You have no permission to read it.";
    }
    if (cause instanceof CharacterCodingException) {
      return NOT_UTF_8;
    }
    if (cause instanceof EOFException) {
      return "The file ends too early. It may have been cut off.";
    }
    return "The file cannot be read: " + cause.getMessage() + ".";
  }
}
