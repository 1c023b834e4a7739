package dev.laurel.output;

import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an unlock, of progress and of a notice, as every command prints them. */
public final class Columns {
  private Columns() {}

  public static List<Column<Unlock>> unlock() {
    return List.of(
        Column.detail("id", Unlock::id),
        Column.detail("game", Unlock::game),
        Column.of("time", (Unlock unlock) -> Instant.ofEpochMilli(unlock.time())).atLeast(24),
        Column.of("player", Unlock::player).atLeast(10),
        Column.detail("owner", Unlock::owner),
        Column.of("achievement", Unlock::achievement).atLeast(18),
        Column.of("tier", Unlock::tier),
        Column.of("scope", Unlock::scope).atLeast(10),
        Column.detail("occurrence", Unlock::occurrence),
        Column.detail("event", Unlock::event),
        Column.detail("progress", Unlock::progress),
        Column.of("points", Unlock::points),
        Column.of("reward", Unlock::reward),
        Column.detail("tags", Unlock::tags),
        Column.detail("place", Unlock::place),
        Column.detail("cost", Unlock::cost),
        Column.detail("context", Unlock::context),
        Column.detail("sequence", Unlock::sequence));
  }

  public static List<Column<Progress>> progress() {
    return List.of(
        Column.of("player", (Progress at) -> isOwned(at) ? null : at.holder()),
        Column.of("owner", (Progress at) -> isOwned(at) ? at.holder() : null),
        Column.of("achievement", (Progress at) -> at.achievement().id()),
        Column.of("scope", Progress::scope),
        Column.of("status", Progress::status),
        Column.of("progress", Progress::progress),
        Column.of("target", (Progress at) -> at.achievement().ranked() ? null : at.target()),
        Column.of("tiers", Progress::tiers),
        Column.of("stats", Columns::stats),
        Column.detail(
            "missing",
            (Progress at) -> at.stats().stream().flatMap(s -> s.missing().stream()).toList()));
  }

  private static boolean isOwned(Progress progress) {
    return Unlocks.isOwned(progress.achievement());
  }

  private static Map<String, @Nullable Number> stats(Progress progress) {
    var stats = new LinkedHashMap<String, @Nullable Number>();
    if (!progress.achievement().inline()) {
      progress.stats().forEach(stat -> stats.put(stat.stat().name(), stat.value()));
    }
    return stats;
  }

  public static List<Column<Notice>> notice() {
    return List.of(
        Column.detail("game", Notice::game),
        Column.of("time", (Notice notice) -> Instant.ofEpochMilli(notice.time())).atLeast(24),
        Column.of("player", Notice::player).atLeast(10),
        Column.detail("owner", Notice::owner),
        Column.of("kind", Notice::kind).atLeast(8),
        Column.of("achievement", Notice::achievement).atLeast(18),
        Column.of("tier", Notice::tier),
        Column.of("scope", Notice::scope).atLeast(10),
        Column.detail("event", Notice::event),
        Column.of("progress", Notice::progress),
        Column.of("target", Notice::target),
        Column.detail("percent", Notice::percent),
        Column.of("reason", Notice::reason),
        Column.detail("cost", Notice::cost),
        Column.detail("sequence", Notice::sequence));
  }
}
