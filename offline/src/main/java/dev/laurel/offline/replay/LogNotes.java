package dev.laurel.offline.replay;

import static dev.laurel.engine.event.BadEventException.quote;

import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.PlainInstant;
import dev.laurel.formats.row.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a user should know about the rows of some files, beyond what is wrong with each. */
public final class LogNotes {
  private static final int MOST_NAMED = 20;

  /** By type, what is declared and has not been in a row yet. */
  private final Map<String, List<String>> awaited = new HashMap<>();

  private final Set<String> typesSeen = new TreeSet<>();
  private final Repeats repeats = new Repeats();
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  public LogNotes(Map<String, List<Declaration>> declared) {
    declared.forEach(
        (type, attributes) -> {
          if (!attributes.isEmpty()) {
            awaited.put(
                type,
                new ArrayList<>(attributes.stream().map(Declaration::from).distinct().toList()));
          }
        });
  }

  /** Takes the rows in the order in which they are folded. */
  public void see(List<Row> rows) {
    for (Row row : rows) {
      if (row instanceof Row.Good good) {
        Event event = good.event();
        first = Math.min(first, event.time());
        last = Math.max(last, event.time());
        repeats.see(good);
        seeAttributes(event);
      }
    }
  }

  private void seeAttributes(Event event) {
    List<String> missing = awaited.isEmpty() ? null : awaited.get(event.type());
    if (missing != null) {
      typesSeen.add(event.type());
      missing.removeIf(name -> event.attributes().get(name) != null);
      if (missing.isEmpty()) {
        awaited.remove(event.type());
      }
    }
  }

  /** A line for each. */
  public List<String> lines() {
    var lines = new ArrayList<String>();
    if (first <= last) {
      lines.add(
          "Their times run from "
              + PlainInstant.write(first)
              + " to "
              + PlainInstant.write(last)
              + ".");
    }
    lines.addAll(repeats.notes());
    var absent = new ArrayList<String>();
    for (String type : typesSeen) {
      awaited
          .getOrDefault(type, List.of())
          .forEach(name -> absent.add(quote(name) + " of " + quote(type)));
    }
    if (!absent.isEmpty()) {
      lines.add(
          "Declared, but in no row: %s%s. If the files have it under another name, write `from:` in its declaration."
              .formatted(
                  String.join(", ", absent.subList(0, Math.min(absent.size(), MOST_NAMED))),
                  absent.size() > MOST_NAMED
                      ? " and " + (absent.size() - MOST_NAMED) + " more"
                      : ""));
    }
    return lines;
  }
}
