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
public final class OutputColumns {
  private OutputColumns() {}

  public static List<OutputColumn<Unlock>> unlock() {
    return List.of(
        OutputColumn.detail("id", Unlock::id),
        OutputColumn.detail("game", Unlock::game),
        OutputColumn.of("time", (Unlock unlock) -> Instant.ofEpochMilli(unlock.time())).atLeast(24),
        OutputColumn.of("player", Unlock::player).atLeast(10),
        OutputColumn.detail("owner", Unlock::owner),
        OutputColumn.of("achievement", Unlock::achievement).atLeast(18),
        OutputColumn.of("tier", Unlock::tier),
        OutputColumn.of("scope", Unlock::scope).atLeast(10),
        OutputColumn.detail("occurrence", Unlock::occurrence),
        OutputColumn.detail("event", Unlock::event),
        OutputColumn.detail("progress", Unlock::progress),
        OutputColumn.of("points", Unlock::points),
        OutputColumn.of("reward", Unlock::reward),
        OutputColumn.detail("tags", Unlock::tags),
        OutputColumn.detail("place", Unlock::place),
        OutputColumn.detail("cost", Unlock::cost),
        OutputColumn.detail("context", Unlock::context),
        OutputColumn.detail("sequence", Unlock::sequence));
  }

  public static List<OutputColumn<Progress>> progress() {
    return List.of(
        OutputColumn.of("player", (Progress at) -> isOwned(at) ? null : at.holder()),
        OutputColumn.of("owner", (Progress at) -> isOwned(at) ? at.holder() : null),
        OutputColumn.of("achievement", (Progress at) -> at.achievement().id()),
        OutputColumn.of("scope", Progress::scope),
        OutputColumn.of("status", Progress::status),
        OutputColumn.of("progress", Progress::progress),
        OutputColumn.of("target", (Progress at) -> at.achievement().ranked() ? null : at.target()),
        OutputColumn.of("tiers", Progress::tiers),
        OutputColumn.of("stats", OutputColumns::stats),
        OutputColumn.detail(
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

  public static List<OutputColumn<Notice>> notice() {
    return List.of(
        OutputColumn.detail("game", Notice::game),
        OutputColumn.of("time", (Notice notice) -> Instant.ofEpochMilli(notice.time())).atLeast(24),
        OutputColumn.of("player", Notice::player).atLeast(10),
        OutputColumn.detail("owner", Notice::owner),
        OutputColumn.of("kind", Notice::kind).atLeast(8),
        OutputColumn.of("achievement", Notice::achievement).atLeast(18),
        OutputColumn.of("tier", Notice::tier),
        OutputColumn.of("scope", Notice::scope).atLeast(10),
        OutputColumn.detail("event", Notice::event),
        OutputColumn.of("progress", Notice::progress),
        OutputColumn.of("target", Notice::target),
        OutputColumn.detail("percent", Notice::percent),
        OutputColumn.of("reason", Notice::reason),
        OutputColumn.detail("cost", Notice::cost),
        OutputColumn.detail("sequence", Notice::sequence));
  }
}
