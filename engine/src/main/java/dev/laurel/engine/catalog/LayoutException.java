package dev.laurel.engine.catalog;

import dev.laurel.engine.LaurelException;

/** A change that the stored state cannot follow. The message gives the way out. */
public final class LayoutException extends LaurelException {
  LayoutException(String message) {
    super(Kind.REFUSED, message);
  }
}
