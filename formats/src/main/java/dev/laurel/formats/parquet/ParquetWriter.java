package dev.laurel.formats.parquet;

import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.NestedValues;
import dev.laurel.formats.row.RecordWriter;
import dev.laurel.formats.row.RowSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column for each field. Parquet has no unions, so a number is a double and values are JSON. */
public final class ParquetWriter implements RecordWriter {
  private final Field[] fields;
  private final RowGroupWriter file;

  public ParquetWriter(RowSchema<?> shape, OutputStream out) throws IOException {
    fields = shape.fields().toArray(Field[]::new);
    List<Type> members =
        Field.nest(
            shape.fields(),
            ParquetWriter::type,
            (name, inside) -> new GroupType(Repetition.REQUIRED, name, inside));
    file = new RowGroupWriter(new MessageType(shape.name(), members), out);
  }

  private static Type type(Field field) {
    Repetition presence = field.required() ? Repetition.REQUIRED : Repetition.OPTIONAL;
    return field.list()
        ? Types.list(presence)
            .element(leaf(field.kind(), Repetition.REQUIRED).named("element"))
            .named(field.name())
        : leaf(field.kind(), presence).named(field.name());
  }

  private static Types.PrimitiveBuilder<PrimitiveType> leaf(
      Field.CellType kind, Repetition presence) {
    return switch (kind) {
      case TEXT ->
          Types.primitive(PrimitiveTypeName.BINARY, presence)
              .as(LogicalTypeAnnotation.stringType());
      case WHOLE -> Types.primitive(PrimitiveTypeName.INT64, presence);
      case NUMBER -> Types.primitive(PrimitiveTypeName.DOUBLE, presence);
      case TRUTH -> Types.primitive(PrimitiveTypeName.BOOLEAN, presence);
      case TIME ->
          Types.primitive(PrimitiveTypeName.INT64, presence)
              .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS));
      case VALUES ->
          Types.primitive(PrimitiveTypeName.BINARY, presence).as(LogicalTypeAnnotation.jsonType());
    };
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    for (int i = 0; i < cells.length; i++) {
      Object cell = cells[i];
      if (cell != null) {
        file.set(
            i,
            switch (fields[i].kind()) {
              case TIME -> ((Instant) cell).toEpochMilli();
              case VALUES -> NestedValues.json(cell);
              default -> cell;
            });
      }
    }
    file.endRow();
  }

  @Override
  public void finish() throws IOException {
    file.finish(Map.of(VERSION_KEY, VERSION));
  }
}
