package dev.laurel.engine.catalog;

/** A catalog cannot be used. The message is every error in it, ready to print. */
public final class CatalogException extends RuntimeException {
  CatalogException(String report) {
    super(report, null, false, false);
  }
}
