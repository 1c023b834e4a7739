package dev.laurel.schemas;

/** Writes and reads the records of {@link Topics#reversals}. */
public final class ReversalSerde extends RecordSerde<Reversal> {
  /** Writes {@link Encoding#SINGLE_OBJECT}, unless it is configured with a registry. */
  public ReversalSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  /** Writes in this encoding. It still reads all of them. */
  public ReversalSerde(Encoding encoding) {
    super(new Reversal(), encoding);
  }
}
