package dev.laurel.engine.player;

import static dev.laurel.engine.Events.PRESENT;
import static dev.laurel.engine.Events.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Heard;
import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Admission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeduplicatorTest {
  /** Its scope is too long, so every event is skipped, and that undo must spare the identities. */
  private static final Catalog CATALOG =
      Catalogs.of("a: {event: kill, per: \"'" + "x".repeat(5_000) + "'\"}");

  @ParameterizedTest
  @CsvSource({
    "1, 0",
    "-1, 0",
    "0, 0",
    "1, 300",
    "0, 1000000",
    "-100000000, 50",
    "3000, 0",
    "1500, 5000000",
    "40000, 2000000"
  })
  void admissionIsThatOfASetOfEveryEventInAnyOrderOfTimes(long drift, int scatter) {
    var random = new Random(drift + scatter);
    var store = new WatchedStore();
    var heard = new Heard();
    var stage = new PlayerStage(CATALOG, store, heard);
    var sent = new ArrayList<Event>();
    var seen = new HashSet<String>();
    var admitted = new ArrayList<Event>();
    var answers = new HashSet<Admission>();
    for (int i = 0; i < 6_000; i++) {
      long time = drift * i + random.nextInt(scatter + 1);
      Event event =
          i > 0 && random.nextInt(4) == 0
              ? sent.get(random.nextInt(i))
              : event(
                  "e" + (i - random.nextInt(random.nextBoolean() ? 40 : 900)),
                  "ann",
                  "kill",
                  time,
                  Map.of("damage", random.nextLong(2)));
      sent.add(event);

      Admission expected =
          !seen.add(event.id() + " " + event.time())
              ? Admission.RESEND
              : isReused(event, admitted) ? Admission.REJECTED : Admission.ADMITTED;
      if (expected == Admission.ADMITTED) {
        admitted.add(event);
      }
      assertThat(stage.accept(event, PRESENT)).as("event %d", i).isEqualTo(expected);
      answers.add(expected);
      if (random.nextInt(30) == 0) {
        stage.save();
        stage.shrinkTo(random.nextBoolean() ? 0 : Long.MAX_VALUE);
      }
    }
    assertThat(answers).contains(Admission.ADMITTED, Admission.RESEND);
    assertThat(heard.problems()).anyMatch(problem -> problem.reason() == Reason.SKIPPED);
    assertThat(store.keys()).isGreaterThan(20);
  }

  private static boolean isReused(Event event, List<Event> admitted) {
    long newest = admitted.stream().mapToLong(Event::time).reduce(event.time(), Math::max);
    for (int i = 0; i < admitted.size(); i++) {
      Event other = admitted.get(i);
      if (other.id().equals(event.id())
          && (i >= admitted.size() - 16
              || (other.attributes().equals(event.attributes())
                  && Math.abs(other.time() - event.time()) <= 15 * 60_000
                  && newest - Math.min(other.time(), event.time()) <= 75 * 60_000))) {
        return true;
      }
    }
    return false;
  }
}
