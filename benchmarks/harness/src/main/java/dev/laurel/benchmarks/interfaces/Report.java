package dev.laurel.benchmarks.interfaces;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The table of results in Markdown, and what stands out in it. */
final class Report {
  private static final int GAPS_NAMED = 5;
  // Room for a logarithm, for caches that the larger input outgrows, and for noise.
  private static final double TOLERANCE = 2;

  /** A case's timings, from the smallest size. */
  record Row(Case subject, List<Timing> timings) {
    double gap() {
      return largest().laurel() / largest().floor();
    }

    double growth() {
      return timings.size() < 2 ? 1 : largest().laurel() / timings.get(timings.size() - 2).laurel();
    }

    boolean outgrowsItsJob() {
      return growth() > TOLERANCE * subject.sizes().jobGrowth();
    }

    private Timing largest() {
      return timings.get(timings.size() - 1);
    }
  }

  private Report() {}

  static String of(List<Row> rows) {
    String gaps =
        rows.stream()
            .sorted(Comparator.comparingDouble(Row::gap).reversed())
            .limit(GAPS_NAMED)
            .map(row -> "%s (%s)".formatted(row.subject().name(), rounded(row.gap())))
            .collect(joining("; "));
    String outgrowing =
        rows.stream()
            .filter(Row::outgrowsItsJob)
            .map(row -> row.subject().name())
            .collect(joining("; "));
    return """
        | Interface | Sizes | Small, ms | Large, ms | Tenfold, ms | Floor | To the floor | Growth | The job's |
        |---|---|--:|--:|--:|---|--:|--:|--:|
        %s
        The largest gaps to a floor: %s.

        Growing over twice as fast as the job: %s.
        """
        .formatted(
            rows.stream().map(Report::line).collect(joining()),
            gaps,
            outgrowing.isEmpty() ? "nothing" : outgrowing);
  }

  private static String line(Row row) {
    Sizes sizes = row.subject().sizes();
    boolean sized = sizes.counts().size() > 1;
    String counts = sizes.counts().stream().map(Report::brief).collect(joining(", "));
    var cells = new ArrayList<>(List.of(row.subject().name()));
    cells.add(sized ? counts + " " + sizes.unit() : "");
    row.timings().forEach(timing -> cells.add(rounded(timing.laurel() * 1e3)));
    cells.addAll(Collections.nCopies(3 - row.timings().size(), ""));
    cells.addAll(List.of(row.subject().floor(), rounded(row.gap())));
    cells.add(sized ? rounded(row.growth()) : "");
    cells.add(sized ? rounded(sizes.jobGrowth()) : "");
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String brief(int count) {
    return count % 1_000 == 0 ? count / 1_000 + "k" : Integer.toString(count);
  }

  /** Two digits, which is more than noise leaves. */
  private static String rounded(double value) {
    return new BigDecimal(value).round(new MathContext(2)).toPlainString();
  }
}
