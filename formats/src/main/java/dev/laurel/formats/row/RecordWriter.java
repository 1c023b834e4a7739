package dev.laurel.formats.row;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes rows of cells to a stream, in one format. */
public interface RecordWriter {
  /** The version of the columns and their spellings, for the formats that have a place for it. */
  String VERSION = "1";

  String VERSION_KEY = "laurel.export.version";

  void write(@Nullable Object[] cells) throws IOException;

  /**
   * Writes what is buffered, and leaves the stream open. Only a text format takes more rows then.
   */
  void finish() throws IOException;
}
