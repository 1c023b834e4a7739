package dev.laurel.testkit;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.Times;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.engine.fold.Progress;
import dev.laurel.schemas.EventSender;
import dev.laurel.schemas.Events;
import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Unlock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A catalog in memory, to give to game code in place of the client. It has no broker or thread, and
 * its clock moves only when told to.
 *
 * <pre>{@code
 * var laurel = TestGame.of(Path.of("catalog.yaml"));
 * new Zoo(laurel).feedMonkey("ann", 10);
 * assertEquals(List.of("monkey-business"), laurel.earned("ann"));
 * }</pre>
 */
public final class TestGame implements EventSender {
  private static final String MONDAY_NOON = "2026-01-05T12:00:00";
  private static final long END_OF_TIME = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

  private final Catalog catalog;
  private final List<Event> log = new ArrayList<>();
  private long clock;
  private long earliestNext = Long.MIN_VALUE;
  private long latestEvent = Long.MIN_VALUE;
  private @Nullable RecordedPlaythrough run;
  private int folded;

  private TestGame(Catalog catalog) {
    this.catalog = catalog;
    clock = Times.parse(MONDAY_NOON, catalog.clock());
  }

  /** For a catalog's file or folder. */
  public static TestGame of(Path catalog) {
    return of(Catalog.load(CatalogFiles.read(catalog)));
  }

  /** For a catalog that many tests share, or that was loaded with custom measures. */
  public static TestGame of(Catalog catalog) {
    return new TestGame(catalog);
  }

  /** For the text of a catalog. */
  public static TestGame ofYaml(String catalog) {
    return of(Catalog.load(List.of(new CatalogFile("catalog.yaml", catalog))));
  }

  /** Sets the clock, at first Monday 2026-01-05 at noon. Going back makes events late. */
  public synchronized TestGame at(Instant time) {
    clock = time.toEpochMilli();
    earliestNext = Long.MIN_VALUE;
    return changed();
  }

  /** Moves the clock forward. */
  public synchronized TestGame advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("Time cannot advance by " + time + ". Use `at`.");
    }
    clock += time.toMillis();
    return changed();
  }

  /** Events sent while the clock stands are a millisecond apart, so the first wins a race. */
  @Override
  public synchronized CompletableFuture<?> send(
      String player, String type, Map<String, ?> attributes) {
    long time = Math.max(clock, earliestNext);
    var sent =
        Events.of("e" + (log.size() + 1), player, type, Instant.ofEpochMilli(time), attributes);
    try {
      log.add(
          EventLimits.check(
              new Event(sent.getId(), player, type, time, Attributes.of(sent.getAttributes()))));
    } catch (BadEventException rejected) {
      throw new IllegalArgumentException(rejected.getMessage(), rejected);
    }
    earliestNext = time + 1;
    latestEvent = Math.max(latestEvent, time);
    changed();
    return CompletableFuture.completedFuture(sent);
  }

  /** Every unlock so far, as a reward handler would get it. */
  public synchronized List<Unlock> unlocks() {
    return List.copyOf(run().unlocks);
  }

  /** The player's unlocks so far, in order. */
  public List<Unlock> unlocks(String player) {
    return unlocks().stream().filter(unlock -> unlock.getPlayer().equals(player)).toList();
  }

  /** The achievement of each of the player's unlocks, in order. */
  public List<String> earned(String player) {
    return unlocks(player).stream().map(Unlock::getAchievement).toList();
  }

  /** The player's notices so far, in order. */
  public synchronized List<Notice> notices(String player) {
    return run().notices.stream().filter(notice -> notice.getPlayer().equals(player)).toList();
  }

  /** Where a player or owner stands, in each scope of the achievement that they have touched. */
  public synchronized List<Progress> progress(String holder, String achievement) {
    if (catalog.achievement(achievement) == null) {
      throw new IllegalArgumentException("The catalog has no achievement `" + achievement + "`.");
    }
    return run().game.progress(holder, present()).stream()
        .filter(progress -> progress.achievement().id().equals(achievement))
        .toList();
  }

  /** What the pipeline would have put among its rejects, such as an attribute of a wrong type. */
  public synchronized List<String> problems() {
    return List.copyOf(run().problems);
  }

  private long present() {
    return Math.max(clock, latestEvent);
  }

  /** Ordered achievements settle when a log ends, so a longer log has to be played anew. */
  private TestGame changed() {
    if (catalog.anyOrdered()) {
      run = null;
    }
    return this;
  }

  private RecordedPlaythrough run() {
    boolean settle = run == null && catalog.anyOrdered();
    if (run == null) {
      run = new RecordedPlaythrough(catalog, settle ? present() : END_OF_TIME);
      folded = 0;
    }
    while (folded < log.size()) {
      run.game.accept(log.get(folded++));
    }
    if (settle) {
      run.game.finish();
    }
    return run;
  }
}
