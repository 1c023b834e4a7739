package dev.laurel.schemas;

/** Writes and reads the records of {@link Topics#unlocks}. */
public final class UnlockSerde extends RecordSerde<Unlock> {
  public UnlockSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  public UnlockSerde(Encoding encoding) {
    super(new Unlock(), encoding);
  }
}
