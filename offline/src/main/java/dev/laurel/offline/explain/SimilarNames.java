package dev.laurel.offline.explain;

import dev.laurel.engine.yaml.Errors;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Rows;
import java.util.List;

/** Looks among a log's players for the one that a name may have meant. */
public final class SimilarNames {
  private final String wanted;
  private String nearest = "";
  private String example = "";

  public SimilarNames(String wanted) {
    this.wanted = wanted;
  }

  /** Looks through all of a log. */
  public void search(Rows log) {
    for (List<Row> rows = log.next(); !rows.isEmpty(); rows = log.next()) {
      see(rows);
    }
  }

  public void see(List<Row> rows) {
    for (int i = 0; i < rows.size() && !nearest.equals(wanted); i++) {
      if (rows.get(i) instanceof Row.Good row) {
        String player = row.event().player();
        example = example.isEmpty() ? player : example;
        List<String> rivals = nearest.isEmpty() ? List.of(player) : List.of(nearest, player);
        nearest = player.equals(wanted) ? wanted : Errors.nearest(wanted, rivals).orElse("");
      }
    }
  }

  /** A sentence to follow one that says that the name is unknown. */
  public String hint() {
    if (!nearest.isEmpty()) {
      return " Did you mean `" + nearest + "`?";
    }
    return example.isEmpty()
        ? " The log has no events."
        : " Players are compared exactly, and have ids such as `" + example + "`.";
  }
}
