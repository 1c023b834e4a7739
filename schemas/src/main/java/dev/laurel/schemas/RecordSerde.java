package dev.laurel.schemas;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one of Laurel's records in one {@link Encoding}, and reads it in any.
 *
 * <p>Reading needs no registry: each of Laurel's topics has one schema, and a value must match it
 * exactly. Once {@link #configure}d with {@value SchemaRegistry#URL}, a serde looks up every id
 * instead, and serializes under the id that it registers for the topic.
 *
 * <p>Each subclass is safe to share between threads, and can be named in a Kafka setting as a
 * serializer, a deserializer or a serde.
 */
public abstract sealed class RecordSerde<T extends SpecificRecordBase>
    implements Serde<T>, Serializer<T>, Deserializer<T>
    permits EventSerde, UnlockSerde, NoticeSerde, RejectSerde, ReversalSerde {

  static {
    // Avro refuses to instantiate a generated class until it is trusted.
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            type -> type.getPackageName().equals(RecordSerde.class.getPackageName())));
  }

  private final Schema schema;
  private final SpecificData model;
  private final byte[] singleObjectHeader;
  private final byte @Nullable [] header;
  private final AvroEncoder<T> encoder;
  private final DatumReader<T> reader;
  private final Map<String, byte[]> headersByTopic = new ConcurrentHashMap<>();
  private final Map<Integer, DatumReader<T>> readersById = new ConcurrentHashMap<>();
  private volatile @Nullable SchemaRegistry registry;

  RecordSerde(T sample, Encoding encoding) {
    schema = sample.getSchema();
    model = sample.getSpecificData();
    singleObjectHeader =
        ByteBuffer.allocate(Encoding.SINGLE_OBJECT_HEADER)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(new byte[] {(byte) 0xC3, 0x01})
            .putLong(SchemaNormalization.parsingFingerprint64(schema))
            .array();
    if (encoding instanceof Encoding.Registered registered) {
      header = registered.header();
    } else {
      header = encoding instanceof Encoding.Json ? null : singleObjectHeader;
    }
    encoder = new AvroEncoder<>(schema, model);
    reader = new SpecificDatumReader<>(schema, schema, model);
  }

  /** The record as the JSON that {@link Encoding#JSON} puts on a topic, in UTF-8. */
  public static byte[] toJson(SpecificRecordBase record) {
    return PlainJson.write(record);
  }

  /** Returns the Avro schema that this serde writes. */
  public Schema schema() {
    return schema;
  }

  /** Whether these bytes begin as a single Avro object of this serde's schema does. */
  public boolean matches(byte[] bytes) {
    int length = Encoding.SINGLE_OBJECT_HEADER;
    return bytes.length >= length && Arrays.equals(bytes, 0, length, singleObjectHeader, 0, length);
  }

  /**
   * The record's bytes.
   *
   * @throws SerializationException if a value is not of its field's type
   */
  public byte[] encode(T record) {
    return header == null ? toJson(record) : encoder.encode(header, record);
  }

  /**
   * The record in these bytes. Memory is bounded by the size of the input, whatever lengths it
   * declares.
   *
   * @throws SerializationException if they are anything but one whole record of this schema
   * @throws RegistryException if a configured registry did not answer, so try again
   */
  public T decode(byte[] bytes) {
    if (matches(bytes)) {
      return read(reader, bytes, Encoding.SINGLE_OBJECT_HEADER);
    }
    if (Encoding.isRegistered(bytes)) {
      return read(readerOf(Encoding.schemaId(bytes)), bytes, Encoding.REGISTERED_HEADER);
    }
    if (bytes.length > 0 && bytes[0] == '{') {
      @SuppressWarnings("unchecked") // The model makes the generated class of the schema.
      T record = (T) PlainJson.read(bytes, schema, model);
      return record;
    }
    throw new SerializationException(
        Encoding.isSingleObject(bytes)
            ? "The record's Avro schema is not this version's " + schema.getFullName() + "."
            : "The record is not a %s in Avro's single-object encoding, a registry's or JSON."
                .formatted(schema.getFullName()));
  }

  private T read(DatumReader<T> with, byte[] bytes, int start) {
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, null);
    try {
      T record = with.read(null, in);
      if (!in.isEnd()) {
        throw new IOException("There are bytes after the last field.");
      }
      return record;
    } catch (IOException | RuntimeException damage) {
      throw new SerializationException(
          "The record is a damaged " + schema.getFullName() + ".", damage);
    }
  }

  private DatumReader<T> readerOf(int id) {
    SchemaRegistry asked = registry;
    return asked == null
        ? reader
        : readersById.computeIfAbsent(
            id, unknown -> new SpecificDatumReader<>(written(asked.find(id), id), schema, model));
  }

  private Schema written(RegisteredSchema found, int id) {
    if (found instanceof RegisteredSchema.Avro avro
        && avro.schema().getFullName().equals(schema.getFullName())) {
      return avro.schema();
    }
    throw new SerializationException(
        found instanceof RegisteredSchema.Unusable unusable
            ? unusable.why()
            : "The registry's schema %d is not %s.".formatted(id, schema.getFullName()));
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable T record) {
    SchemaRegistry asked = registry;
    if (record == null || asked == null) {
      return record == null ? null : encode(record);
    }
    return encoder.encode(
        headersByTopic.computeIfAbsent(topic, first -> asked.register(topic, schema).header()),
        record);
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
  public void configure(Map<String, ?> settings, boolean isKey) {
    registry = SchemaRegistry.in(settings);
  }

  @Override
  public void close() {}
}
