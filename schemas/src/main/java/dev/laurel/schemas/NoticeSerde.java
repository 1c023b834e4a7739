package dev.laurel.schemas;

/** Writes and reads the records of {@link Topics#notices}. */
public final class NoticeSerde extends RecordSerde<Notice> {
  public NoticeSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  public NoticeSerde(Encoding encoding) {
    super(new Notice(), encoding);
  }
}
