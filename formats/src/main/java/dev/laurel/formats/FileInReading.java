package dev.laurel.formats;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.DeclaredNames;
import dev.laurel.engine.event.EventDraft;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.input.Folders;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ChunkReader;
import dev.laurel.formats.row.FingerprintCounts;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.RowBatch;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What the batches of one file have in common. For the thread that takes them in order. */
final class FileInReading {
  private static final int MOST_KEYS_SHOWN = 30;

  private final Input input;
  private final ReadingRules rules;
  private final FingerprintCounts earlier = new FingerprintCounts();
  private boolean mappingsChecked;

  FileInReading(Input input, ReadingRules general, DeclaredNames declared) {
    this.input = input;
    Layout layout = general.layout().in(new Layout.InFile(declared, Folders.columnsOf(input)));
    this.rules = new ReadingRules(layout, general.declared(), general.decimal());
  }

  Input input() {
    return input;
  }

  ReadingRules rules() {
    return rules;
  }

  /**
   * The rows of its next batch.
   *
   * @throws BadFileException before its first event, if no row has a column that is mapped
   */
  List<Row> finish(RowBatch batch) {
    EventDraft.Findings findings = batch.findings();
    if (!mappingsChecked && findings != null) {
      mappingsChecked = true;
      checkMappings(findings);
    }
    return batch.finish(earlier);
  }

  private void checkMappings(EventDraft.Findings first) {
    var unfound = new LinkedHashMap<>(first.unfound());
    if (!input.isFile()) {
      // A stream cannot be searched. Its rows that lack any other field are rejected, and so seen.
      unfound.keySet().retainAll(Set.of("id"));
    } else if (!unfound.isEmpty()) {
      dropThoseInLaterRows(unfound);
    }
    if (!unfound.isEmpty()) {
      Map.Entry<String, String> mapping = unfound.entrySet().iterator().next();
      throw new BadFileException(
          input.name(),
          "%s has a value in %s, which is mapped to the %s. Its first row has %s. Say which to use with --map %3$s=KEY."
              .formatted(
                  input.isFile() ? "No row" : "None of the first rows",
                  quote(mapping.getValue()),
                  mapping.getKey(),
                  first.keys().isEmpty()
                      ? "only the envelope"
                      : first.keys().stream()
                          .limit(MOST_KEYS_SHOWN)
                          .map(BadEventException::quote)
                          .collect(Collectors.joining(", "))));
    }
  }

  private void dropThoseInLaterRows(Map<String, String> unfound) {
    try (InputStream in = input.open();
        ChunkReader chunks = FormatDetector.open(input, in, rules)) {
      for (Supplier<RowBatch> parse; !unfound.isEmpty() && (parse = chunks.next()) != null; ) {
        EventDraft.Findings later = parse.get().findings();
        if (later != null) {
          unfound.keySet().retainAll(later.unfound().keySet());
        }
      }
    } catch (IOException damaged) {
      // The rows after the damage are left out of the main reading too.
    }
  }
}
