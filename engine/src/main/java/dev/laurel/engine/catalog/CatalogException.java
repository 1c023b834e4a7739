package dev.laurel.engine.catalog;

import dev.laurel.engine.LaurelException;

/** A catalog cannot be used. The message is every error in it, ready to print. */
public final class CatalogException extends LaurelException {
  CatalogException(String report) {
    super(Kind.INVALID, report);
  }
}
