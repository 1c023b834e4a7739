package dev.laurel.history.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.laurel.history.format.row.Field;
import dev.laurel.history.format.row.NestedValues;
import dev.laurel.history.format.row.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object to a line. The keys of a group are there only if they have a value. */
public final class JsonLinesWriter implements RecordWriter {
  private final List<Field> fields;
  private final List<String> keys;
  private final JsonGenerator json;

  public JsonLinesWriter(List<Field> fields, OutputStream out) throws IOException {
    this.fields = fields;
    keys = fields.stream().map(Field::path).toList();
    json = NestedValues.JSON.createGenerator(out);
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] != null || fields.get(i).group() == null) {
        json.writeFieldName(keys.get(i));
        NestedValues.write(cells[i], json);
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void finish() throws IOException {
    json.close();
  }
}
