package dev.laurel.transfer;

import dev.laurel.engine.LaurelException;
import dev.laurel.formats.FileFormat;
import dev.laurel.output.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Where {@code --to} sends an export. */
public sealed interface ExportTarget {
  /** Writes all the rows, and says how many. */
  interface Content {
    long writeTo(OutputStream out) throws IOException;
  }

  /** Standard output, or a file that is replaced once it is whole. */
  record Single(@Nullable Path file, FileFormat format, boolean gzip) implements ExportTarget {
    private static final int GZIP_BUFFER = 64 * 1024;

    long write(OutputStream standardOutput, Content content) throws IOException {
      if (file == null) {
        return content.writeTo(standardOutput);
      }
      try (var output = new OutputFile("--to", file, format.ending() + (gzip ? ".gz" : ""))) {
        long rows;
        try (OutputStream out =
            gzip ? new GZIPOutputStream(output.stream(), GZIP_BUFFER) : output.stream()) {
          rows = content.writeTo(out);
        }
        output.finish();
        return rows;
      }
    }
  }

  record Folder(Path path, @Nullable FileFormat format) implements ExportTarget {}

  record Topic(String name) implements ExportTarget {}

  static ExportTarget of(String to, @Nullable FileFormat format) {
    if (to.equals("-")) {
      return new Single(null, Objects.requireNonNullElse(format, FileFormat.JSONL), false);
    }
    if (to.startsWith("topic:")) {
      if (format != null && format != FileFormat.AVRO) {
        throw LaurelException.invalid("A topic is exported in Avro. Leave out --format.");
      }
      return new Topic(to.substring("topic:".length()));
    }
    if (to.contains("://")) {
      throw LaurelException.invalid("--to takes no URL. Export to a local folder, and copy that.");
    }
    Path path = Path.of(to);
    if (to.endsWith("/") || (!to.isEmpty() && Files.isDirectory(path))) {
      return new Folder(path, format);
    }
    return file(path, format);
  }

  private static Single file(Path path, @Nullable FileFormat wanted) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    for (FileFormat format : FileFormat.values()) {
      boolean isText = format == FileFormat.JSONL || format == FileFormat.CSV;
      boolean gzip = isText && name.endsWith(format.ending() + ".gz");
      if (gzip || name.endsWith(format.ending())) {
        if (wanted != null && wanted != format) {
          throw LaurelException.invalid(
              "%s is no name for %s. Leave out --format.".formatted(path, wanted));
        }
        return new Single(path, format, gzip);
      }
    }
    throw LaurelException.invalid(
        "--to takes a file that ends in .parquet, .avro, .jsonl, .jsonl.gz, .csv or .csv.gz, a folder with / at its end, topic:NAME or -, not `%s`."
            .formatted(path));
  }
}
