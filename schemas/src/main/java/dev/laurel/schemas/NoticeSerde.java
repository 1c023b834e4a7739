package dev.laurel.schemas;

/** Writes and reads the records of {@link Topics#notices}. */
public final class NoticeSerde extends RecordSerde<Notice> {
  /** Writes {@link Encoding#SINGLE_OBJECT}, unless it is configured with a registry. */
  public NoticeSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  /** Writes in this encoding. It still reads all of them. */
  public NoticeSerde(Encoding encoding) {
    super(new Notice(), encoding);
  }
}
