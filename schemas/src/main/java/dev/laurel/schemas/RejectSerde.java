package dev.laurel.schemas;

import java.nio.ByteBuffer;

/** Writes and reads the records of {@link Topics#rejects}. */
public final class RejectSerde extends RecordSerde<Reject> {
  /** Enough for any ordinary event, while the reject of a huge one still fits in a record. */
  public static final int ORIGINAL_BYTES = 4096;

  /** Writes {@link Encoding#SINGLE_OBJECT}, unless it is configured with a registry. */
  public RejectSerde() {
    this(Encoding.SINGLE_OBJECT);
  }

  /** Writes in this encoding. It still reads all of them. */
  public RejectSerde(Encoding encoding) {
    super(new Reject(), encoding);
  }

  /** Returns the start of a rejected record's value, which is all that its reject carries. */
  public static ByteBuffer original(byte[] value) {
    return ByteBuffer.wrap(value, 0, Math.min(value.length, ORIGINAL_BYTES));
  }
}
