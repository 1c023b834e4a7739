package dev.laurel.offline.export;

/** An export cannot go where it was told to. The message is ready to print. */
public final class ExportException extends RuntimeException {
  ExportException(String message) {
    super(message);
  }
}
