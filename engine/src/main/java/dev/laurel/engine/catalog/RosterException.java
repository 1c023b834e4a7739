package dev.laurel.engine.catalog;

/** A change that the stored state cannot follow. The message gives the way out. */
public final class RosterException extends RuntimeException {
  RosterException(String message) {
    super(message);
  }
}
