package dev.laurel.formats.csv;

import static dev.laurel.engine.event.BadEventException.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Stamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's header and separator: the first line that some separator splits into the columns
 * that are needed. Titles and notes above it are passed over.
 */
final class HeaderSearch {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final Pattern DIGITS = Pattern.compile("\\d\\d");
  private static final int MOST_TITLE_LINES = 100;
  private static final int MOST_COLUMNS_SHOWN = 30;

  private final String file;

  /** The columns that must be there, by the field that each holds. */
  private final Map<String, String> needed;

  private final Set<String> known;
  private final Set<String> inFolders;
  private final Function<List<String>, String> otherWay;
  private final Map<String, String> knownLoosely = new LinkedHashMap<>();
  private int linesSeen;
  private @Nullable CsvHeader likeliest;

  /**
   * Looks for a header with the needed columns.
   *
   * @param inFolders the columns that the names of the file's folders give
   * @param otherWay ends the sentence that tells how to map the fields that are missing
   */
  HeaderSearch(
      String file,
      Map<String, String> needed,
      Collection<String> known,
      Set<String> inFolders,
      Function<List<String>, String> otherWay) {
    this.file = file;
    this.needed = needed;
    this.known = new LinkedHashSet<>(known);
    this.inFolders = inFolders;
    this.otherWay = otherWay;
    known.forEach(name -> knownLoosely.putIfAbsent(Layout.loosely(name), name));
  }

  static HeaderSearch ofEvents(String file, ReadingRules rules) {
    Layout layout = rules.layout();
    var needed = new LinkedHashMap<String, String>();
    needed.put("player", layout.player());
    needed.put("time", layout.time());
    if (layout.everyType() == null) {
      needed.put("type", layout.type());
    }
    if (!layout.id().equals("id")) {
      needed.put("id", layout.id());
    }
    var known = new ArrayList<>(layout.columns());
    known.addAll(Stamp.KEYS);
    rules.declared().values().forEach(type -> type.forEach(declared -> known.add(declared.from())));
    return new HeaderSearch(
        file,
        needed,
        known,
        layout.file() == null ? Set.of() : layout.file().folderColumns().keySet(),
        missing ->
            missing.contains("type") ? ", or give every row one type with --type TYPE." : ".");
  }

  /** The header, if this line is it. */
  @Nullable CsvHeader offer(String line) {
    for (char separator : SEPARATORS) {
      List<String> headings = CellSplitter.of(line, separator);
      var header = new CsvHeader(separator, headings, names(headings));
      if (missing(header).isEmpty()) {
        return isRow(header) ? withoutHeadings(header) : checked(header);
      }
      if (isLikelier(header)) {
        likeliest = header;
      }
    }
    return line.isBlank() || ++linesSeen <= MOST_TITLE_LINES ? null : atEnd();
  }

  /** Whether the line fits by column numbers alone, and has a time where a heading would be. */
  private boolean isRow(CsvHeader line) {
    int column = numbered(line, Layout.choices(needed.getOrDefault("time", "")));
    return column >= 0
        && DIGITS.matcher(line.headings().get(column)).find()
        && missing(withoutHeadings(line)).isEmpty();
  }

  private static CsvHeader withoutHeadings(CsvHeader line) {
    List<String> numbers =
        IntStream.rangeClosed(1, line.width()).mapToObj(Integer::toString).toList();
    return new CsvHeader(line.separator(), List.of(), numbers);
  }

  /** The first column with a cell that one of the choices gives the number of, or -1. */
  private int numbered(CsvHeader line, List<String> choices) {
    // Without a time, nothing would tell a first row from a header.
    if (!needed.containsKey("time") || line.headings().isEmpty()) {
      return -1;
    }
    var unnamed =
        new CsvHeader(line.separator(), line.headings(), Collections.nCopies(line.width(), ""));
    return choices.stream()
        .mapToInt(unnamed::numbered)
        .filter(column -> column >= 0 && !line.headings().get(column).isEmpty())
        .findFirst()
        .orElse(-1);
  }

  /** No line was the header. That is fine only if the file is empty. */
  CsvHeader atEnd() {
    if (likeliest == null) {
      return new CsvHeader(',', List.of(), List.of());
    }
    List<String> missing = missing(likeliest);
    String columns =
        likeliest.headings().stream()
            .limit(MOST_COLUMNS_SHOWN)
            .map(BadEventException::quote)
            .collect(joining(", "));
    throw new BadFileException(
        file,
        "No header has a column "
            + missing.stream()
                .map(field -> quote(needed.getOrDefault(field, field)))
                .collect(joining(" or "))
            + ". The columns seem to be "
            + columns
            + ". Say which to use with "
            + missing.stream().map(field -> "--map " + field + "=COLUMN").collect(joining(" "))
            + otherWay.apply(missing));
  }

  private boolean isLikelier(CsvHeader header) {
    if (likeliest == null) {
      return filled(header) > 0;
    }
    int gain = missing(likeliest).size() - missing(header).size();
    return gain > 0 || (gain == 0 && filled(header) > filled(likeliest));
  }

  private static long filled(CsvHeader header) {
    return header.headings().stream().filter(heading -> !heading.isEmpty()).count();
  }

  private List<String> missing(CsvHeader header) {
    return needed.keySet().stream()
        .filter(field -> !has(header, requireNonNull(needed.get(field))))
        .toList();
  }

  private boolean has(CsvHeader header, String mapping) {
    List<String> choices = Layout.choices(mapping);
    return Layout.constant(mapping) != null
        || numbered(header, choices) >= 0
        || choices.stream().anyMatch(choice -> hasColumn(header, choice));
  }

  /** A dotted path may lead into the JSON in a column. */
  private boolean hasColumn(CsvHeader header, String choice) {
    String top = choice.substring(0, Math.max(0, choice.indexOf('.')));
    return header.names().contains(choice)
        || inFolders.stream().anyMatch(name -> Layout.areAlike(name, choice))
        || (!top.isEmpty() && header.names().stream().anyMatch(name -> Layout.areAlike(name, top)));
  }

  /** Maps headings to known names. If two match one name, the exact spelling wins. */
  private List<String> names(List<String> headings) {
    Set<String> exact = new HashSet<>(headings);
    var names = new ArrayList<String>();
    for (String heading : headings) {
      String bare =
          known.contains(heading)
              ? heading
              : heading.strip().replaceFirst("(?i)^attributes\\.", "");
      String meant = known.contains(bare) ? bare : knownLoosely.get(Layout.loosely(bare));
      names.add(meant == null ? bare : exact.contains(meant) ? heading : meant);
    }
    return names;
  }

  private CsvHeader checked(CsvHeader header) {
    var seen = new HashSet<String>();
    for (String name : header.names()) {
      if (known.contains(name) && !seen.add(name)) {
        throw new BadFileException(
            file, "The header has two columns named " + quote(name) + ". Rename or remove one.");
      }
    }
    return header;
  }
}
