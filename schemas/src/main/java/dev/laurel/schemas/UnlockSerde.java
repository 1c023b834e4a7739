package dev.laurel.schemas;

/** Writes and reads the records of {@link Topics#unlocks}. */
public final class UnlockSerde extends RecordSerde<Unlock> {
  /** Writes {@link Encoding#SINGLE_OBJECT}, unless it is configured with a registry. */
  public UnlockSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  /** Writes in this encoding. It still reads all of them. */
  public UnlockSerde(Encoding encoding) {
    super(new Unlock(), encoding);
  }
}
