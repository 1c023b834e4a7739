package dev.laurel.schemas;

/** Writes and reads the Avro records of {@link Topics#unlocks}. */
public final class UnlockSerde extends SingleObjectSerde<Unlock> {
  public UnlockSerde() {
    super(new Unlock());
  }
}
