package dev.laurel.schemas;

/** Writes and reads the Avro records of {@link Topics#notices}. */
public final class NoticeSerde extends SingleObjectSerde<Notice> {
  public NoticeSerde() {
    super(new Notice());
  }
}
