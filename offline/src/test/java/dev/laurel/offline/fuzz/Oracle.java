package dev.laurel.offline.fuzz;

/**
 * What counts as a finding, beside any exception that escapes, a timeout and a full heap, which the
 * fuzzer sees for itself.
 */
public final class Oracle {
  private Oracle() {}

  /** Messages quote the input, so the fuzzer could make them say anything else. */
  public static void requireClear(String message) {
    if (message == null || message.isBlank() || message.endsWith("cannot be read: null.")) {
      throw new AssertionError("Not a clear error: " + message);
    }
  }

  /** A refusal must not come from running out of heap or stack, even if that was caught. */
  public static void requireNoExhaustion(Throwable refusal) {
    for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
      if (cause instanceof VirtualMachineError) {
        throw new AssertionError("Refused only when the JVM gave out", cause);
      }
    }
  }
}
