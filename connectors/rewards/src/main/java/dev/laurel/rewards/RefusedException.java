package dev.laurel.rewards;

import java.io.IOException;

/** The destination is up and refused one unlock or notice. The message is logged as it is. */
public final class RefusedException extends IOException {
  /** Takes a sentence that says why, ready to show to an operator. */
  public RefusedException(String message) {
    super(message);
  }
}
