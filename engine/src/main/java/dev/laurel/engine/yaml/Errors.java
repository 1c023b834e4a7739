package dev.laurel.engine.yaml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Everything that is wrong with some files, each with its line and a caret. */
public final class Errors {
  private static final int MOST_SHOWN = 200;
  private static final int WIDEST_EXCERPT = 120;
  private static final int MOST_LISTED = 12;

  private record Fault(Place place, String message) {}

  private final Map<String, String> files = new LinkedHashMap<>();
  private final Set<Fault> faults = new LinkedHashSet<>();
  private final Set<Fault> ifNew = new LinkedHashSet<>();

  void know(String file, String text) {
    files.put(file, text);
  }

  public void add(Place place, String message) {
    faults.add(new Fault(place, message));
  }

  /**
   * Adds what an earlier release accepted. Every check and reserved name that is younger than the
   * first release goes here, so that none stops a game that is running.
   */
  public void addUnlessDeployed(Place place, String message) {
    ifNew.add(new Fault(place, message));
  }

  /** These errors, and those that a deployed catalog is spared. */
  public Errors ofNewCatalog() {
    var all = new Errors();
    all.files.putAll(files);
    all.faults.addAll(faults);
    all.faults.addAll(ifNew);
    return all;
  }

  public void addAll(Errors others) {
    ifNew.addAll(others.ifNew);
    faults.addAll(others.faults);
  }

  public boolean any() {
    return !faults.isEmpty();
  }

  /** A sentence that offers the nearest of the known names or, if none is near, a few of them. */
  public static String suggest(String wrong, Collection<String> known) {
    return nearest(wrong, known)
        .map(meant -> " Did you mean `" + meant + "`?")
        .orElseGet(() -> known.isEmpty() ? "" : " Expected " + list(known) + ".");
  }

  /** The first of the nearest known names, if it is near enough to be what was meant. */
  public static Optional<String> nearest(String wrong, Collection<String> known) {
    String nearest = null;
    int least = Math.max(2, wrong.length() / 3 + 1) + (wrong.length() > 4 ? 1 : 0);
    for (String name : known) {
      if (Math.abs(name.length() - wrong.length()) < least) {
        int distance = distance(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        if (distance < least) {
          least = distance;
          nearest = name;
        }
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** {@code `a`, `b` or `c`}. */
  public static String list(Collection<String> names) {
    List<String> shown =
        new ArrayList<>(names.stream().limit(MOST_LISTED).map(name -> "`" + name + "`").toList());
    if (names.size() > MOST_LISTED) {
      shown.add("one of " + (names.size() - MOST_LISTED) + " more");
    }
    String last = shown.remove(shown.size() - 1);
    return shown.isEmpty() ? last : String.join(", ", shown) + " or " + last;
  }

  private static int distance(String a, String b) {
    int[] above = new int[b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      for (int j = 0; j <= b.length(); j++) {
        row[j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1),
                    Math.min(above[j], row[j - 1]) + 1);
      }
      above = row;
    }
    return above[b.length()];
  }

  /** The errors in the order of the files. */
  public String report() {
    List<String> order = List.copyOf(files.keySet());
    var lines = new LinkedHashMap<String, List<String>>();
    var report = new ArrayList<String>();
    faults.stream()
        .sorted(
            Comparator.comparingInt((Fault fault) -> order.indexOf(fault.place().file()))
                .thenComparingInt(fault -> fault.place().line())
                .thenComparingInt(fault -> fault.place().column()))
        .limit(MOST_SHOWN)
        .forEach(
            fault -> {
              Place place = fault.place();
              report.add(place + ": " + fault.message());
              List<String> text =
                  lines.computeIfAbsent(
                      place.file(), file -> files.getOrDefault(file, "").lines().toList());
              if (place.line() <= text.size()) {
                report.add(excerpt(text.get(place.line() - 1), place.column() - 1));
              }
            });
    if (faults.size() > MOST_SHOWN) {
      report.add("There are " + (faults.size() - MOST_SHOWN) + " more errors.");
    }
    return String.join("\n", report);
  }

  private static String excerpt(String line, int column) {
    int caret = Math.min(column, line.length());
    int from = line.length() <= WIDEST_EXCERPT ? 0 : Math.max(0, caret - WIDEST_EXCERPT / 2);
    String shown = line.substring(from, Math.min(line.length(), from + WIDEST_EXCERPT));
    return shown.replaceAll("\\p{Cc}", " ") + "\n" + " ".repeat(caret - from) + "^";
  }
}
