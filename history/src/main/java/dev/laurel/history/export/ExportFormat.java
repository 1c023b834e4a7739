package dev.laurel.history.export;

import dev.laurel.engine.stored.Stored;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** What an export is written in. */
public enum ExportFormat {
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

  Sheet open(Shape<?> shape, OutputStream out) throws IOException {
    return switch (this) {
      case PARQUET -> new ParquetSheet(shape, out);
      case AVRO -> new AvroSheet(shape, out);
      case JSONL -> new JsonSheet(shape.fields(), out);
      case CSV -> new CsvSheet(shape.fields(), out);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
