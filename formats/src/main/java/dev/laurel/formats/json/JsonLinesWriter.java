package dev.laurel.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.laurel.formats.row.ControlCharacters;
import dev.laurel.formats.row.Field;
import dev.laurel.formats.row.NestedValues;
import dev.laurel.formats.row.RecordWriter;
import dev.laurel.schemas.wire.JsonValues;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object a line. A field that belongs to a group is left out when it is null. */
public final class JsonLinesWriter implements RecordWriter {
  private final List<Field> fields;
  private final List<SerializedString> keys;
  private final JsonGenerator json;

  public JsonLinesWriter(List<Field> fields, OutputStream out) throws IOException {
    this.fields = fields;
    keys = fields.stream().map(field -> new SerializedString(field.path())).toList();
    json = NestedValues.JSON.createGenerator(out).setCharacterEscapes(new ControlEscapes());
  }

  @Override
  public void write(@Nullable Object[] cells) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] != null || fields.get(i).group() == null) {
        json.writeFieldName(keys.get(i));
        JsonValues.write(
            cells[i], json, one -> one instanceof Instant ? NestedValues.text(one) : one);
      }
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void finish() throws IOException {
    json.flush();
  }

  /** JSON itself allows some of the characters that a terminal would obey. */
  private static final class ControlEscapes extends CharacterEscapes {
    private final int[] ascii = standardAsciiEscapesForJSON();

    ControlEscapes() {
      ascii[0x7f] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return ControlCharacters.includes(character)
          ? new SerializedString(ControlCharacters.escape(character))
          : null;
    }
  }
}
