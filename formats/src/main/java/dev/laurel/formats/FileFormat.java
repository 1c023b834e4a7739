package dev.laurel.formats;

import dev.laurel.engine.stored.Stored;
import dev.laurel.formats.avro.AvroWriter;
import dev.laurel.formats.csv.CsvWriter;
import dev.laurel.formats.json.JsonLinesWriter;
import dev.laurel.formats.parquet.ParquetWriter;
import dev.laurel.formats.row.RecordWriter;
import dev.laurel.formats.row.RowSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** What an export is written in. */
public enum FileFormat {
  @Stored("PARQUET")
  PARQUET,
  @Stored("AVRO")
  AVRO,
  @Stored("JSONL")
  JSONL,
  @Stored("CSV")
  CSV;

  /** Of a file's name, with the dot. */
  public String ending() {
    return "." + this;
  }

  RecordWriter open(RowSchema<?> shape, OutputStream out) throws IOException {
    return switch (this) {
      case PARQUET -> new ParquetWriter(shape, out);
      case AVRO -> new AvroWriter(shape, out);
      case JSONL -> new JsonLinesWriter(shape.fields(), out);
      case CSV -> new CsvWriter(shape.fields(), out);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
