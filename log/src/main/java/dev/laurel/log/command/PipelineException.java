package dev.laurel.log.command;

/** The pipeline cannot start or go on. The message is one line, ready to print. */
public final class PipelineException extends RuntimeException {
  public static final String WAYS_OUT =
      "Restore a backup, or fold the log again with `laurel recover`. See docs/operations.md.";

  private final boolean refusal;

  private PipelineException(String message, boolean refusal) {
    super(message);
    this.refusal = refusal;
  }

  public static PipelineException refusal(String message) {
    return new PipelineException(message, true);
  }

  public static PipelineException failure(String message) {
    return new PipelineException(message, false);
  }

  /** Whether the catalog or a setting is at fault, and not the cluster or the machine. */
  public boolean isRefusal() {
    return refusal;
  }
}
