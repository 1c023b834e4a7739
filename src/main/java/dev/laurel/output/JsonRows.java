package dev.laurel.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** One JSON object a line. */
final class JsonRows<T> implements Rows<T> {
  private final List<Column<T>> columns;
  private final List<SerializedString> names;
  private final JsonGenerator json;

  JsonRows(List<Column<T>> columns, OutputStream out) throws IOException {
    this.columns = columns;
    this.names = columns.stream().map(column -> new SerializedString(column.name())).toList();
    this.json = Json.FACTORY.createGenerator(out);
  }

  @Override
  public void write(T record) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < columns.size(); i++) {
      json.writeFieldName(names.get(i));
      Json.write(columns.get(i).value().apply(record), json);
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }
}
