package dev.laurel.formats.avro;

import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.RecordWriter;
import dev.laurel.formats.row.RowSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** A container file in deflate, the one codec that every Avro reader has. */
public final class AvroWriter implements RecordWriter {
  private static final String NAMESPACE = "dev.laurel.export";

  private final List<Field> fields;
  private final GenericRecord row;

  /** For each field, the record that contains it: the row or a group in it. */
  private final List<GenericRecord> parents = new ArrayList<>();

  private final DataFileWriter<GenericRecord> file =
      new DataFileWriter<>(new GenericDatumWriter<>());

  public AvroWriter(RowSchema<?> shape, OutputStream out) throws IOException {
    fields = shape.fields();
    Schema schema =
        record(
            shape.name(),
            Field.nest(
                fields,
                AvroWriter::field,
                (name, members) -> new Schema.Field(name, record(name, members))));
    row = new GenericData.Record(schema);
    for (Field field : fields) {
      String group = field.group();
      if (group != null && row.get(group) == null) {
        row.put(group, new GenericData.Record(schema.getField(group).schema()));
      }
      parents.add(group == null ? row : (GenericRecord) row.get(group));
    }
    file.setCodec(CodecFactory.deflateCodec(1)).setMeta(VERSION_KEY, VERSION).create(schema, out);
  }

  private static Schema record(String name, List<Schema.Field> members) {
    return Schema.createRecord(name, null, NAMESPACE, false, members);
  }

  private static Schema.Field field(Field field) {
    List<Schema> one = branches(field.kind());
    List<Schema> value = field.list() ? List.of(Schema.createArray(either(one))) : one;
    Stream<Schema> none =
        field.required() ? Stream.of() : Stream.of(Schema.create(Schema.Type.NULL));
    return new Schema.Field(field.name(), either(Stream.concat(none, value.stream()).toList()));
  }

  private static Schema either(List<Schema> branches) {
    return branches.size() == 1 ? branches.get(0) : Schema.createUnion(branches);
  }

  private static List<Schema> branches(Field.CellType kind) {
    return switch (kind) {
      case TEXT -> List.of(Schema.create(Schema.Type.STRING));
      case WHOLE -> List.of(Schema.create(Schema.Type.LONG));
      case NUMBER -> List.of(Schema.create(Schema.Type.LONG), Schema.create(Schema.Type.DOUBLE));
      case TRUTH -> List.of(Schema.create(Schema.Type.BOOLEAN));
      case TIME ->
          List.of(LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG)));
      case VALUES ->
          List.of(dev.laurel.schemas.Event.getClassSchema().getField("attributes").schema());
    };
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    for (int i = 0; i < cells.length; i++) {
      Object cell = cells[i] instanceof Instant time ? (Object) time.toEpochMilli() : cells[i];
      parents.get(i).put(fields.get(i).name(), cell);
    }
    file.append(row);
  }

  @Override
  public void finish() throws IOException {
    file.flush();
  }
}
