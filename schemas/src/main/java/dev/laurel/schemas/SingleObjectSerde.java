package dev.laurel.schemas;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * One of Laurel's records in Avro's single-object encoding: the bytes {@code C3 01}, the schema's
 * fingerprint, which is the version of the form, and the record.
 *
 * <p>Each subclass is safe to share between threads, and can be named in a Kafka setting as a
 * serializer, a deserializer or a serde.
 */
public abstract sealed class SingleObjectSerde<T extends SpecificRecordBase>
    implements Serde<T>, Serializer<T>, Deserializer<T>
    permits EventSerde, UnlockSerde, NoticeSerde, RejectSerde {

  /** The length of the marker and the fingerprint. */
  public static final int HEADER_BYTES = 10;

  private static final byte[] MARKER = {(byte) 0xC3, 0x01};

  static {
    // Avro refuses to instantiate a generated class until it is trusted.
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            type -> type.getPackageName().equals(SingleObjectSerde.class.getPackageName())));
  }

  private final String name;
  private final byte[] header;
  private final DatumEncoder encoder;
  private final DatumReader<T> reader;

  SingleObjectSerde(T sample) {
    Schema schema = sample.getSchema();
    name = schema.getFullName();
    header =
        ByteBuffer.allocate(HEADER_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(MARKER)
            .putLong(SchemaNormalization.parsingFingerprint64(schema))
            .array();
    encoder = DatumEncoder.of(schema);
    reader = new SpecificDatumReader<>(schema, schema, sample.getSpecificData());
  }

  /** Whether these bytes begin as a single Avro object does, whatever its schema. */
  public static boolean isSingleObject(byte[] bytes) {
    return startsWith(bytes, MARKER);
  }

  /** Whether these bytes begin with the header of this serde's schema. */
  public boolean matches(byte[] bytes) {
    return startsWith(bytes, header);
  }

  /**
   * The record's bytes.
   *
   * @throws SerializationException if a value is not of its field's type
   */
  public byte[] encode(T record) {
    var out = new BinaryOutput();
    out.writeFixed(header, 0, HEADER_BYTES);
    encoder.write(record, out);
    return out.toByteArray();
  }

  /**
   * The record in these bytes. A length or count in them is believed only as far as there are bytes
   * left to fill it, so memory is bounded by the size of the input.
   *
   * @throws SerializationException if they are anything but one whole record of this schema
   */
  public T decode(byte[] bytes) {
    if (!matches(bytes)) {
      throw new SerializationException(
          isSingleObject(bytes)
              ? "The record's Avro schema is not this version's " + name + "."
              : "The record is not a " + name + " in Avro's single-object encoding.");
    }
    BinaryDecoder in =
        DecoderFactory.get().binaryDecoder(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES, null);
    try {
      T record = reader.read(null, in);
      if (!in.isEnd()) {
        throw new IOException("There are bytes after the last field.");
      }
      return record;
    } catch (IOException | RuntimeException damage) {
      throw new SerializationException("The record is a damaged " + name + ".", damage);
    }
  }

  private static boolean startsWith(byte[] bytes, byte[] prefix) {
    return bytes.length >= prefix.length
        && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length);
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable T record) {
    return record == null ? null : encode(record);
  }

  @Override
  public @Nullable T deserialize(String topic, byte @Nullable [] bytes) {
    return bytes == null ? null : decode(bytes);
  }

  @Override
  public Serializer<T> serializer() {
    return this;
  }

  @Override
  public Deserializer<T> deserializer() {
    return this;
  }

  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {}

  @Override
  public void close() {}
}
