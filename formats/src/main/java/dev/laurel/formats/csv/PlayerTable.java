package dev.laurel.formats.csv;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.FloatIds;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.formats.input.Folders;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.input.InputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file of players, each perhaps with what a grant, revoke, credit or merge names. */
public final class PlayerTable {
  /** The columns that are read. Only the first must be there. */
  public static final List<String> FIELDS =
      List.of(
          "player",
          "achievement",
          "tier",
          "scope",
          "owner",
          "time",
          "stat",
          "amount",
          "value",
          "into");

  private static final Pattern WHOLE = Pattern.compile("(\\d{1,9})([.,]0*)?");

  private static final Pattern NO_PLAYER = Pattern.compile("(?i)(grand |sub)?totals?:?|```.*");

  /** One row. What it leaves empty is null, an empty scope or, beside an owner, an empty player. */
  public record ListedPlayer(
      String where,
      String player,
      @Nullable String achievement,
      @Nullable Integer tier,
      List<String> scope,
      @Nullable String owner,
      @Nullable String time,
      @Nullable String stat,
      @Nullable String amount,
      List<String> values,
      @Nullable String into) {
    /** Stands in where there is no file. */
    public static final ListedPlayer EMPTY =
        new ListedPlayer("", "", null, null, List.of(), null, null, null, null, List.of(), null);
  }

  private final Map<String, String> columns;
  private final List<String> names;
  private final SpreadsheetNumbers numbers;
  private final Map<String, String> inFolders;

  private PlayerTable(
      Map<String, String> columns, CsvHeader header, Map<String, String> inFolders) {
    this.inFolders = inFolders;
    this.columns = columns;
    names = header.names();
    numbers = new SpreadsheetNumbers(header.separator(), () -> null);
  }

  /**
   * Visits each row.
   *
   * @param mapped the heading of each field that does not go by its own name
   * @param bad takes a line, ready to print, for each row that cannot be read
   * @throws BadFileException if the file cannot be read at all
   */
  public static void read(
      Input input, Map<String, String> mapped, Consumer<ListedPlayer> good, Consumer<String> bad) {
    var columns = new LinkedHashMap<String, String>();
    FIELDS.forEach(field -> columns.put(field, mapped.getOrDefault(field, field)));
    var needed = new LinkedHashMap<>(columns);
    needed.keySet().removeIf(field -> !field.equals("player") && !mapped.containsKey(field));
    Map<String, String> inFolders = Folders.columnsOf(input);
    var search =
        new HeaderSearch(
            input.name(),
            needed,
            columns.values().stream().flatMap(mapping -> Layout.choices(mapping).stream()).toList(),
            inFolders.keySet(),
            missing ->
                missing.contains("player") ? ", or put a line `player` above a bare list." : ".");
    try (InputStream in = input.open()) {
      var table = new CsvReader(input.name(), new InputBuffer(in).decompressed(), search);
      if (needed.containsKey("time")) {
        columns.replaceAll((field, mapping) -> table.header().withoutNumbers(mapping));
      }
      var rows = new PlayerTable(columns, table.header(), inFolders);
      for (CsvReader.CsvRow row; (row = table.take()) != null; ) {
        String where = input.name() + ":" + row.line();
        try {
          if (row.problem() != null) {
            bad.accept(where + ": " + row.problem().detail());
          } else if (!row.cells().isEmpty()) {
            good.accept(rows.listed(where, row.cells()));
          }
        } catch (BadEventException wrong) {
          bad.accept(where + ": " + wrong.problem().detail());
        }
      }
    } catch (IOException failure) {
      throw new BadFileException(input.name(), failure);
    }
  }

  private ListedPlayer listed(String where, List<String> cells) {
    String player = cell(cells, "player");
    String tier = cell(cells, "tier");
    String amount = cell(cells, "amount");

    if (player == null && cell(cells, "owner") != null) {
      player = "";
    } else if (player == null) {
      throw new BadEventException(Reason.BROKEN_ENVELOPE, "`player` is empty.");
    }
    if (NO_PLAYER.matcher(player).matches()) {
      throw new BadEventException(
          Reason.BROKEN_ENVELOPE,
          quote(player) + " seems to be no player. Remove the row, or name that player alone.");
    }
    return new ListedPlayer(
        where,
        player,
        cell(cells, "achievement"),
        tier == null ? null : tier(tier),
        list(cell(cells, "scope")),
        cell(cells, "owner"),
        cell(cells, "time"),
        cell(cells, "stat"),
        amount == null ? null : amount(amount),
        list(cell(cells, "value")),
        cell(cells, "into"));
  }

  private static List<String> list(@Nullable String cell) {
    return cell == null
        ? List.of()
        : cell.startsWith("[") ? CellConverter.elements(cell) : List.of(cell);
  }

  private @Nullable String cell(List<String> cells, String field) {
    for (String choice : Layout.choices(columns.getOrDefault(field, field))) {
      String constant = Layout.constant(choice);
      String cell = constant == null ? written(cells, choice) : constant;
      if (!cell.isEmpty()) {
        return constant == null ? text(field, cell) : constant;
      }
    }
    return null;
  }

  private String written(List<String> cells, String name) {
    int column = names.indexOf(name);
    if (column >= 0) {
      return column < cells.size() ? cells.get(column) : "";
    }
    return inFolders.entrySet().stream()
        .filter(folder -> Layout.areAlike(folder.getKey(), name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  private static String text(String field, String cell) {
    FloatIds.refuseRounded(field, cell);
    boolean holder = CellSpelling.HOLDERS.contains(field);
    // An apostrophe is removed only where Laurel's own CSV would have put one.
    String text = CellSpelling.text(cell);
    if (!text.equals(cell)
        && (CellSpelling.needsApostrophe(text) || (holder && FloatIds.looksWhole(text)))) {
      return text;
    }
    return holder ? FloatIds.restored(field, cell) : cell;
  }

  private String amount(String cell) {
    try {
      return numbers.plain(cell, false);
    } catch (BadEventException ambiguous) {
      // Its own advice is --decimal, which a credit does not take.
      throw new BadEventException(
          Reason.UNREADABLE,
          "The mark in the amount %s may group thousands or begin a fraction. Write thousands without it, or a fraction with a fourth digit."
              .formatted(quote(cell)));
    }
  }

  private static int tier(String cell) {
    Matcher whole = WHOLE.matcher(cell.strip());
    if (!whole.matches()) {
      throw new BadEventException(
          Reason.UNREADABLE, "`tier` must be a tier's number, such as 2, not " + quote(cell) + ".");
    }
    return Integer.parseInt(whole.group(1));
  }
}
