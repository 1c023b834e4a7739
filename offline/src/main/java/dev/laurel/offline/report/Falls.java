package dev.laurel.offline.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Numbers;
import dev.laurel.engine.state.ValueCodec;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.replay.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Compares everyone's progress before and after a change, in bounded memory. For one thread. */
final class Falls implements AutoCloseable {
  private static final int LARGEST_KEPT = 5;

  // One holder's records of one achievement sort in this order.
  private static final int FINISHED = 0;
  private static final int IN_A_SCOPE = 1;

  private static final class Totals {
    private final List<Forecast.Loss> largest = new ArrayList<>();
    private long holders;
    private Number total = 0L;
    private @Nullable String lastHolder;

    void add(Forecast.Loss loss) {
      holders += loss.holder().equals(lastHolder) ? 0 : 1;
      lastHolder = loss.holder();
      total = Numbers.rounded(Numbers.plus(total, loss.amount()));
      largest.add(loss);
      largest.sort((one, other) -> Numbers.compare(other.amount(), one.amount()));
      largest.subList(Math.min(largest.size(), LARGEST_KEPT), largest.size()).clear();
    }
  }

  private final Sorter sorted;

  Falls(Resources budget) {
    sorted = new Sorter(budget);
  }

  void add(Progress at, boolean isAfter) {
    boolean unlocked = at.status() == Progress.Status.UNLOCKED;
    boolean stopped = unlocked || (at.status() == Progress.Status.OVER && at.share() == 1);
    // Counting stops at an unlock, so a lower number there is no loss. With `once`, in no scope.
    if (isAfter && unlocked && at.achievement().earning().repeat() == Repeat.ONCE) {
      add(at, FINISHED, List.of(), true, null);
    } else {
      Number value = isAfter && stopped ? null : requireNonNullElse(at.progress(), 0L);
      add(at, IN_A_SCOPE, at.scope(), isAfter, value);
    }
  }

  private void add(
      Progress at, int kind, List<String> scope, boolean isAfter, @Nullable Number value) {
    var out =
        new ByteWriter().writeText(at.achievement().id()).writeText(at.holder()).writeByte(kind);
    ValueCodec.write(out, scope);
    byte[] key = out.writeByte(isAfter ? 0 : 1).toBytes();
    ValueCodec.write(out, value);
    sorted.add(key, out.toBytes());
  }

  /** Once, after the last progress. */
  List<Forecast.Fall> all() {
    var byAchievement = new TreeMap<String, Totals>();
    List<String> finished = List.of();
    List<Object> afterOf = List.of();
    Number after = null;
    for (List<byte[]> some = sorted.next(); !some.isEmpty(); some = sorted.next()) {
      for (byte[] record : some) {
        var in = new ByteReader(record);
        List<String> whose = List.of(in.readText(), in.readText());
        int kind = in.readByte();
        List<String> scope =
            ((List<?>) requireNonNull(ValueCodec.read(in)))
                .stream().map(String.class::cast).toList();
        boolean isAfter = in.readByte() == 0;
        var value = (Number) ValueCodec.read(in);
        if (kind == FINISHED) {
          finished = whose;
        } else if (isAfter) {
          afterOf = List.of(whose, scope);
          after = value;
        } else if (!whose.equals(finished)) {
          Number left = afterOf.equals(List.of(whose, scope)) ? after : Long.valueOf(0);
          if (left != null && value != null && Numbers.compare(left, value) < 0) {
            byAchievement
                .computeIfAbsent(whose.get(0), unused -> new Totals())
                .add(new Forecast.Loss(whose.get(1), scope, value, left));
          }
        }
      }
    }
    var falls = new ArrayList<Forecast.Fall>();
    byAchievement.forEach(
        (id, sum) ->
            falls.add(new Forecast.Fall(id, sum.holders, sum.total, List.copyOf(sum.largest))));
    return falls;
  }

  @Override
  public void close() {
    sorted.close();
  }
}
