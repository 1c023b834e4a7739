package dev.laurel.offline.report;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * One stat's best values as bars, with its targets marked and the targets that some shares reach.
 *
 * @param population the players or owners, with or without a value
 */
record DistributionChart(String name, Distribution values, List<Number> targets, long population) {
  private static final int MOST_BINS = 24;
  private static final List<Integer> SHARES = List.of(50, 20, 5, 1);

  Markup markup() {
    double highest = targets.stream().mapToDouble(Number::doubleValue).max().orElse(0);
    double top = Math.max(Math.max(values.percentile(99), highest), Double.MIN_NORMAL);
    // Bins of a whole width keep whole numbers from falling unevenly.
    double width = top >= 2 || top == 1 ? Math.floor(top / MOST_BINS) + 1 : top / (MOST_BINS - 1);
    int bins = (int) (top / width) + 1;
    long[] counts = values.binned(bins, width);
    long tallest = Arrays.stream(counts).max().orElse(0);
    double first = targets.isEmpty() ? Double.MAX_VALUE : targets.get(0).doubleValue();
    return Markup.of(
        """
        <div class="spread">%s<div class="bins">%s%s</div>\
        <div class="axis"><small>0</small><small>%s+</small></div><div class="shares">%s</div></div>""",
        name.isEmpty() ? Markup.NONE : Markup.of("<code>%s</code>", name),
        Markup.join(
            IntStream.range(0, bins)
                .mapToObj(
                    bin ->
                        Markup.of(
                            "<i class=\"%s\" style=\"height:%s%%\" title=\"from %s: %s\"></i>",
                            counts[bin] == 0
                                ? "none"
                                : bin * width >= first ? "won" : "second_quarter",
                            Markup.width(counts[bin], tallest),
                            bin * width,
                            counts[bin]))),
        Markup.join(
            targets.stream()
                .map(
                    target ->
                        Markup.of(
                            "<u style=\"left:%s%%\" title=\"target %s\"></u>",
                            Markup.width(
                                Math.round(1000 * target.doubleValue() / width / bins), 1000),
                            target))),
        (bins - 1) * width,
        Markup.join(SHARES.stream().map(this::share)));
  }

  private Markup share(int percent) {
    OptionalDouble target = values.reachedBy(percent, population);
    return Markup.of(
        "<div><small>%s%% reach</small> <b>%s</b></div>",
        percent, target.isPresent() ? Markup.number(target.getAsDouble()) : "–");
  }
}
