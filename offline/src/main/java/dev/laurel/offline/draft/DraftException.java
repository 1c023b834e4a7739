package dev.laurel.offline.draft;

/** No catalog can be drafted from a log. The message says why, ready to print. */
public final class DraftException extends RuntimeException {
  DraftException(String message) {
    super(message);
  }
}
