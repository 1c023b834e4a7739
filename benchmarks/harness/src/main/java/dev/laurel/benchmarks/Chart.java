package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.Result;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The rates as bars, grouped by commit interval. It has its own background, because the colour
 * scheme that an image is told need not be that of the page around it.
 */
@SuppressWarnings("InlineFormatString") // The markup reads better apart from the arithmetic.
record Chart(List<Result> results) {
  private static final int LEFT = 220;
  private static final int LONGEST_BAR = 400;
  private static final int ROW = 30;
  private static final String FRAME =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="720" height="%1$d" viewBox="0 0 720 %1$d" role="img">
      <title>Events a second, exactly once</title>
      <style>
      text { font: 14px system-ui, sans-serif; fill: #1f2328 }
      .page { fill: #ffffff } .peer { fill: #9aa4af } .laurel { fill: #1a7f37 }
      .title { font-size: 17px; font-weight: 600 } .group { fill: #59636e }
      @media (prefers-color-scheme: dark) {
        text { fill: #e6edf3 } .group { fill: #9198a1 }
        .page { fill: #0d1117 } .peer { fill: #656c76 } .laurel { fill: #3fb950 }
      }
      </style>
      <rect class="page" width="720" height="%1$d" rx="8"/>
      <text class="title" x="20" y="34">Events a second, exactly once</text>
      %2$s</svg>
      """;
  private static final String BAR =
      """
      <text x="%1$d" y="%2$d" text-anchor="end">%3$s</text>
      <rect class="%4$s" x="%5$d" y="%6$d" width="%7$d" height="20" rx="2"/>
      <text x="%8$d" y="%2$d">%9$s</text>
      """;

  String svg() {
    List<Result> timed =
        results.stream()
            .filter(result -> result.speed() != null)
            .sorted(Comparator.comparingDouble(Result::rate).reversed())
            .toList();
    var groups =
        timed.stream()
            .collect(
                Collectors.groupingBy(
                    result -> result.contender().commitMillis, TreeMap::new, Collectors.toList()));
    var body = new StringBuilder();
    int y = 34;
    for (var group : groups.entrySet()) {
      y += ROW + 6;
      int millis = group.getKey();
      body.append(
          String.format(
              Locale.ROOT,
              "<text class=\"group\" x=\"20\" y=\"%d\">Committing every %s</text>\n",
              y,
              millis == 1_000 ? "second" : millis + " ms"));
      for (Result result : group.getValue()) {
        y += ROW;
        body.append(
            bar(result, y, (int) Math.ceil(LONGEST_BAR * result.rate() / timed.get(0).rate())));
      }
    }
    return String.format(Locale.ROOT, FRAME, y + 26, body);
  }

  private static String bar(Result result, int y, int width) {
    return String.format(
        Locale.ROOT,
        BAR,
        LEFT - 10,
        y,
        result.contender().title,
        result.contender().isLaurel() ? "laurel" : "peer",
        LEFT,
        y - 15,
        width,
        LEFT + width + 8,
        Figures.show(Math.rint(result.rate() / 1_000) * 1_000));
  }
}
