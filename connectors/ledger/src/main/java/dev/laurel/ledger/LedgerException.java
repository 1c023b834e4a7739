package dev.laurel.ledger;

/** The ledger's database cannot be used. The message is ready to print, and holds no password. */
public final class LedgerException extends RuntimeException {
  LedgerException(String message) {
    super(message);
  }
}
