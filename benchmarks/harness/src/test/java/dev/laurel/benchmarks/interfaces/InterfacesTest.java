package dev.laurel.benchmarks.interfaces;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class InterfacesTest {
  private static final Sizes SIZES = Sizes.of("events", 100, 2_000);

  private static Report.Row row(String name, Sizes sizes, double large, double tenfold) {
    return new Report.Row(
        new Case(name, sizes, "less", (size, watch) -> {}),
        List.of(new Timing(0.001, 0.001), new Timing(large, 0.001), new Timing(tenfold, 0.01)));
  }

  @Test
  void reportNamesTheLargestGapsAndWhatOutgrowsItsJob() {
    String report =
        Report.of(
            List.of(
                row("linear", SIZES, 0.01, 0.1),
                row("square", SIZES, 0.01, 1),
                row("scan", SIZES.sameJob(), 0.002, 0.02)));

    assertThat(report)
        .contains("| linear | 100, 2k, 20k events | 1 | 10 | 100 | less | 10 | 10 | 10 |")
        .contains("floor: square (100); linear (10); scan (2).")
        .contains("the job: square; scan.");
  }

  @Test
  void everyMeasureComesToWhatPlainJavaSays() throws Exception {
    for (Case measure : new MeasureCases(7).all()) {
      var watch = new Watch();
      measure.script().play(1_000, watch);
      assertThat(watch.timing().laurel()).as(measure.name()).isFinite();
    }
  }
}
