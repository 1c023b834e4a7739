package dev.laurel.offline.report;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.EndlessTwins;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Scope;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.offline.replay.Replay;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.replay.Sorter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The most that each holder ever had of each achievement and stat, in any scope, in bounded memory.
 * It watches the replay of a catalog with {@link EndlessTwins}.
 */
public final class Peaks implements AutoCloseable {
  /** What is kept of one achievement for one holder. Its named stats follow these. */
  enum Figure {
    /** Until the achievement had nothing left to earn. */
    PROGRESS,
    ENDLESS_PROGRESS,
    TIERS_EARNED,
    /** 1 for one whose every scope is over, and 0 for one who has another. */
    OVER
  }

  /** One figure, or stat, of the achievement at a position in the catalog. */
  record Series(int achievement, int figure) {
    static Series of(int achievement, Figure figure) {
      return new Series(achievement, FIGURES.indexOf(figure));
    }

    static Series ofStat(int achievement, int stat) {
      return new Series(achievement, FIGURES.size() + stat);
    }
  }

  private record HolderSeries(String holder, Series series) {}

  private static final List<Figure> FIGURES = List.of(Figure.values());
  private static final int ENTRY_BYTES = 160;

  /** The peaks that one thread has seen lately. */
  private final class Recent {
    private final Map<HolderSeries, Double> most = new HashMap<>();

    void see(Scope scope) {
      see(scope.achievement(), scope.frame().holder(), scope.progress(), scope::value);
    }

    void see(
        Achievement achievement,
        String holder,
        @Nullable Number progress,
        IntFunction<@Nullable Number> stats) {
      int original = EndlessTwins.original(achievement);
      if (original < 0) {
        raise(holder, Series.of(position(achievement), Figure.PROGRESS), progress);
        return;
      }
      raise(holder, Series.of(original, Figure.ENDLESS_PROGRESS), progress);
      for (int stat = 0; !achievement.inline() && stat < achievement.stats().size(); stat++) {
        raise(holder, Series.ofStat(original, stat), stats.apply(stat));
      }
    }

    void raise(String holder, Series series, @Nullable Number value) {
      if (value != null) {
        most.merge(new HolderSeries(holder, series), value.doubleValue(), Math::max);
      }
      if (most.size() > mostRecent) {
        flush();
      }
    }

    void flush() {
      synchronized (byHolder) {
        most.forEach(
            (key, value) -> {
              var out = new ByteWriter().writeText(key.holder());
              out.writeUnsigned(key.series().achievement()).writeUnsigned(key.series().figure());
              byte[] entry =
                  out.writeFixed(Double.doubleToLongBits(value)).writeUnsigned(entries++).toBytes();
              byHolder.add(entry, entry);
            });
      }
      most.clear();
    }
  }

  private final Map<String, Integer> positions = new HashMap<>();
  private final Sorter byHolder;
  private final long mostRecent;
  private final List<Recent> threads = new ArrayList<>();
  private final Recent own;
  private long entries;

  /** The catalog is the one without twins. */
  public Peaks(Catalog catalog, Resources resources) {
    catalog.achievements().forEach(one -> positions.put(one.id(), positions.size()));
    byHolder = new Sorter(resources);
    mostRecent = resources.sortBytes() / ENTRY_BYTES / (resources.threads() + 1);
    own = newRecent();
  }

  private Recent newRecent() {
    var recent = new Recent();
    threads.add(recent);
    return recent;
  }

  int position(Achievement achievement) {
    return requireNonNull(positions.get(achievement.id()));
  }

  /** Before the replay folds. */
  public void watch(Replay replay) {
    replay.watch(() -> newRecent()::see);
  }

  /** After it, for the plain counters and ordered achievements, which cannot be watched. */
  public void survey(Replay replay) {
    Consumer<Progress> atEnd =
        at ->
            own.see(
                at.achievement(), at.holder(), at.progress(), stat -> at.stats().get(stat).value());
    replay.survey(player -> player.progress().forEach(atEnd), atEnd);
  }

  void note(String holder, Achievement achievement, Figure figure, @Nullable Number value) {
    own.raise(holder, Series.of(position(achievement), figure), value);
  }

  /** Once, at the end: visits the peaks of one holder after another. */
  void forEachHolder(Consumer<Map<Series, Double>> visitor) {
    threads.forEach(Recent::flush);
    var peaks = new HashMap<Series, Double>();
    String last = "";
    for (List<byte[]> some = byHolder.next(); !some.isEmpty(); some = byHolder.next()) {
      for (byte[] entry : some) {
        var in = new ByteReader(entry);
        String holder = in.readText();
        if (!holder.equals(last)) {
          visitor.accept(peaks);
          peaks.clear();
          last = holder;
        }
        peaks.merge(
            new Series(in.readCount(), in.readCount()),
            Double.longBitsToDouble(in.readFixed()),
            Math::max);
      }
    }
    visitor.accept(peaks);
  }

  @Override
  public void close() {
    byHolder.close();
  }
}
