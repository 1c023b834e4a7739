package dev.laurel.engine.catalog;

/** A change that the stored state cannot follow. The message gives the way out. */
public final class LayoutException extends RuntimeException {
  LayoutException(String message) {
    super(message);
  }
}
