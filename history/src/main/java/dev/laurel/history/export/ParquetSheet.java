package dev.laurel.history.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.AttributeType;
import dev.laurel.history.file.Trees;
import dev.laurel.history.parquet.ParquetWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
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
final class ParquetSheet implements Sheet {
  private final Field[] fields;
  private final ParquetWriter file;

  ParquetSheet(Shape<?> shape, OutputStream out) throws IOException {
    fields = shape.fields().toArray(Field[]::new);
    List<Type> members =
        Field.nest(
            shape.fields(),
            ParquetSheet::type,
            (name, inside) -> new GroupType(Repetition.REQUIRED, name, inside));
    file = new ParquetWriter(new MessageType(shape.name(), members), out);
  }

  private static Type type(Field field) {
    Repetition presence = field.required() ? Repetition.REQUIRED : Repetition.OPTIONAL;
    return field.list()
        ? Types.list(presence)
            .element(leaf(field.kind(), Repetition.REQUIRED).named("element"))
            .named(field.name())
        : leaf(field.kind(), presence).named(field.name());
  }

  private static Types.PrimitiveBuilder<PrimitiveType> leaf(Field.Kind kind, Repetition presence) {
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
      if (cell == null) {
        file.column(i).writeNull(0, 0);
      } else {
        write(fields[i], cell, file.column(i));
      }
    }
    file.endRow();
  }

  private static void write(Field field, Object cell, ColumnWriter column) {
    int present = field.required() ? 0 : 1;
    if (!field.list()) {
      write(field.kind(), cell, column, 0, present);
      return;
    }
    List<?> elements = (List<?>) cell;
    if (elements.isEmpty()) {
      column.writeNull(0, present);
    }
    for (int i = 0; i < elements.size(); i++) {
      write(field.kind(), elements.get(i), column, Math.min(i, 1), present + 1);
    }
  }

  private static void write(
      Field.Kind kind, Object value, ColumnWriter column, int repetition, int definition) {
    switch (kind) {
      case TEXT -> column.write(binary(AttributeType.text(value)), repetition, definition);
      case WHOLE -> column.write(((Number) value).longValue(), repetition, definition);
      case NUMBER -> column.write(((Number) value).doubleValue(), repetition, definition);
      case TRUTH -> column.write((boolean) value, repetition, definition);
      case TIME -> column.write(((Instant) value).toEpochMilli(), repetition, definition);
      case VALUES -> column.write(binary(Trees.json(value)), repetition, definition);
    }
  }

  private static Binary binary(String text) {
    return Binary.fromConstantByteArray(text.getBytes(UTF_8));
  }

  @Override
  public void finish() throws IOException {
    file.finish(Map.of(VERSION_KEY, VERSION));
  }
}
