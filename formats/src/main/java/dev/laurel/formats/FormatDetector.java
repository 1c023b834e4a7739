package dev.laurel.formats;

import dev.laurel.formats.avro.AvroChunkReader;
import dev.laurel.formats.csv.CsvChunkReader;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.input.InputBuffer;
import dev.laurel.formats.input.LineSplitter;
import dev.laurel.formats.input.RecordSplitter;
import dev.laurel.formats.json.JsonChunkReader;
import dev.laurel.formats.json.JsonSplitter;
import dev.laurel.formats.parquet.ParquetChunkReader;
import dev.laurel.formats.row.ChunkReader;
import dev.laurel.formats.row.ReadingRules;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Detects a file's format from its first bytes, since a stream has no name and a file's may be
 * wrong.
 */
public final class FormatDetector {
  private static final Pattern JSON_NAME =
      Pattern.compile("(?i).*\\.(nd)?jsonl?(\\.(gz|zst|xz|bz2))?");

  private FormatDetector() {}

  public static ChunkReader open(Input input, InputStream in, ReadingRules rules)
      throws IOException {
    var raw = new InputBuffer(in);
    InputBuffer buffer = raw.decompressed();
    String file = input.name();
    // A CSV heading may begin with these letters too, but no control character follows them there.
    if (buffer.startsWith('P', 'A', 'R', '1') && buffer.peek(4) < ' ') {
      Path uncompressed = buffer == raw ? input.file() : null;
      return new ParquetChunkReader(file, uncompressed, buffer.rest(), rules.layout());
    }
    if (buffer.startsWith('O', 'b', 'j', 1)) {
      return new AvroChunkReader(file, buffer.rest(), rules.layout());
    }
    buffer.skipByteOrderMark();
    RecordSplitter json = JsonSplitter.ofFile(buffer);
    // JSON Lines whose first line is broken are still not CSV.
    if (json == null && JSON_NAME.matcher(file).matches()) {
      json = new LineSplitter(buffer);
    }
    return json == null
        ? new CsvChunkReader(input, buffer, rules)
        : new JsonChunkReader(file, json, rules.layout());
  }
}
