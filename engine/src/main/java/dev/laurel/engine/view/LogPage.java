package dev.laurel.engine.view;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Cell;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.player.SavedPlayer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stretch of a player's log. It can travel between instances.
 *
 * @param sequence that of the player's newest entry, whether or not it is here
 * @param more whether the stretch asked for has older entries than these
 */
public record LogPage(long sequence, List<Unlock> unlocks, List<Notice> notices, boolean more) {
  /**
   * Asks for the newest so many entries numbered above {@code after} and below {@code before}.
   *
   * @param reveal whether to give the notices of hidden achievements that the player lacks
   * @param publishedOnly whether to leave out what was recorded as already paid
   */
  public record Range(long after, long before, int most, boolean reveal, boolean publishedOnly) {
    public Range(long after, long before, int most, boolean reveal) {
      this(after, before, most, reveal, false);
    }
  }

  public static LogPage of(Catalog catalog, SavedPlayer player, Range range) {
    var found = new ArrayList<Outcome>();
    player.walkLog(
        range.before(),
        (logged, published) -> {
          Outcome outcome = logged instanceof Notice notice ? notice.published() : logged;
          if (outcome.sequence() <= range.after()) {
            return false;
          }
          if ((published || !range.publishedOnly())
              && (range.reveal() || !isSecret(outcome, catalog, player))) {
            found.add(outcome);
          }
          return found.size() <= range.most();
        });
    List<Outcome> shown = found.subList(0, Math.min(found.size(), range.most()));
    return new LogPage(
        player.sequence(),
        only(Unlock.class, shown),
        only(Notice.class, shown),
        found.size() > shown.size());
  }

  /**
   * A hidden achievement has notices if a deploy has hidden it since, or if the player's team holds
   * it. A player who has lost it knows it already.
   */
  private static boolean isSecret(Outcome outcome, Catalog catalog, SavedPlayer player) {
    Achievement achievement = catalog.achievement(outcome.achievement());
    return achievement != null
        && achievement.display().hidden()
        && outcome instanceof Notice notice
        && !notice.tellsOfOwnLoss()
        && player.holder().table(Cell.COUNTED.of(achievement)).isEmpty();
  }

  private static <T> List<T> only(Class<T> type, List<Outcome> outcomes) {
    return outcomes.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public List<Outcome> oldestFirst() {
    return Stream.<Outcome>concat(unlocks.stream(), notices.stream())
        .sorted(Comparator.comparingLong(Outcome::sequence))
        .toList();
  }
}
