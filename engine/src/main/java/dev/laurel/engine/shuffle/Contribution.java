package dev.laurel.engine.shuffle;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.ValueCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one event brings to one ordered achievement, once its holders and scopes are known.
 *
 * @param targets those of one partition of the ordered stage
 * @param allTargets how many there are in all partitions
 */
public record Contribution(int achievement, Cause cause, List<Target> targets, int allTargets) {
  /** Stands for the achievement in an erase, which concerns them all. */
  public static final int NO_ACHIEVEMENT = 0;

  /**
   * One holder and scope that it counts for.
   *
   * @param scope null for a claim on the scopes that have ended
   * @param triggers those that it matched for this holder
   * @param lacking the number of an achievement that is required and not held, or 0
   */
  public record Target(String holder, @Nullable Object scope, long triggers, int lacking) {}

  void write(ByteWriter out) {
    cause.write(out.writeUnsigned(achievement));
    out.writeUnsigned(allTargets).writeUnsigned(targets.size());
    for (Target target : targets) {
      boolean own = target.holder().equals(cause.event().player());
      ValueCodec.write(out.writeText(own ? "" : target.holder()), target.scope());
      out.writeUnsigned(target.triggers()).writeUnsigned(target.lacking());
    }
    // Last, and only if there is any, so that one of format 1 reads the same.
    if (cause.ahead() > 0) {
      out.writeUnsigned(cause.ahead());
    }
  }

  /** Reads one whose bytes end at this position. */
  static Contribution read(ByteReader in, int end, String player) {
    int achievement = in.readCount();
    Cause cause = Cause.read(in, player);
    int all = in.readCount();
    int count = in.readCount();
    var targets = new ArrayList<Target>(count);
    for (int i = 0; i < count; i++) {
      String holder = in.readText();
      targets.add(
          new Target(
              holder.isEmpty() ? player : holder,
              ValueCodec.read(in),
              in.readUnsigned(),
              in.readCount()));
    }
    return new Contribution(
        achievement, in.position() < end ? cause.aheadBy(in.readUnsigned()) : cause, targets, all);
  }
}
