package dev.laurel.http.access;

/** Keys that cannot be used as they are set. The message is ready to print, and shows no key. */
public final class KeyException extends RuntimeException {
  KeyException(String message) {
    super(message);
  }
}
