package dev.laurel.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.laurel.formats.parquet.ParquetReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.csv.CSVFormat;

/** Reads every value of a file with its format's plain library, on one thread. */
final class Parsing {
  private static final JsonFactory JSON = new JsonFactory();

  private Parsing() {}

  /** How many rows it has. Its name gives the format. */
  static long rows(Path file) throws IOException {
    String name = file.getFileName().toString();
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = name.endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw) {
      return switch (name.split("\\.", -1)[1]) {
        case "csv" -> table(in, CSVFormat.DEFAULT);
        case "tsv" -> table(in, CSVFormat.TDF);
        case "avro" -> avro(in);
        case "parquet" -> parquet(file);
        default -> json(in);
      };
    }
  }

  private static long json(InputStream in) throws IOException {
    long rows = 0;
    int depth = 0;
    try (JsonParser json = JSON.createParser(in)) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        switch (token) {
          case START_OBJECT -> rows += depth++ == 0 ? 1 : 0;
          case END_OBJECT -> depth--;
          default -> json.getText();
        }
      }
    }
    return rows;
  }

  private static long table(InputStream in, CSVFormat format) throws IOException {
    return format.parse(new InputStreamReader(in, UTF_8)).stream().count() - 1;
  }

  private static long avro(InputStream in) throws IOException {
    long rows = 0;
    try (var records = new DataFileStream<>(in, new GenericDatumReader<>())) {
      for (; records.hasNext(); rows++) {
        records.next();
      }
    }
    return rows;
  }

  /** The library's own way into a file needs Hadoop. */
  private static long parquet(Path file) throws IOException {
    long rows = 0;
    try (FileChannel channel = FileChannel.open(file)) {
      for (var reader = new ParquetReader(channel); reader.next() != null; ) {
        rows++;
      }
    }
    return rows;
  }
}
