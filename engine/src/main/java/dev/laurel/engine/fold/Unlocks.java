package dev.laurel.engine.fold;

import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Contest;
import dev.laurel.engine.catalog.Repeat;
import dev.laurel.engine.catalog.Tier;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.expression.Frame;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Digests;
import dev.laurel.engine.state.Table;
import dev.laurel.engine.state.Values;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Makes a game's unlocks and notices. They get their sequence numbers when they are published. */
public record Unlocks(String game) {
  private static final int ID_BYTES = 16;

  /** Records the tier's next occurrence as paid, and gives its number. */
  static long nextOccurrence(Scope scope, Tier tier) {
    Achievement achievement = scope.achievement();
    long number = tier.number();
    Object key =
        achievement.earning().repeat() == Repeat.EACH ? Values.tuple(scope.key(), number) : number;
    Table paid = scope.holder().table(Cell.PAID.of(achievement));
    long occurrence = paid.get(key) instanceof Long last ? last + 1 : 1;
    paid.put(key, occurrence);
    scope.holder().cells().put(Cell.PAID.of(achievement), paid);
    return occurrence;
  }

  public Unlock unlock(Earned earned, String player, @Nullable Integer place, @Nullable Long cost) {
    Achievement achievement = earned.achievement();
    Contest contest = achievement.contest();
    Contest.Rank rank = contest == null ? null : contest.rank();
    long points = earned.tier().points();
    if (rank != null && place != null && place <= rank.points().size()) {
      points = rank.points().get(place - 1);
    }
    return new Unlock(
        id(earned, contest != null && contest.share() ? player : ""),
        0,
        game,
        player,
        isOwned(achievement) ? earned.holder() : null,
        achievement.id(),
        earned.tier().number(),
        earned.scope(),
        earned.occurrence(),
        earned.time(),
        earned.event(),
        earned.progress(),
        points,
        earned.tier().reward(),
        achievement.display().tags(),
        place,
        cost,
        earned.context());
  }

  // Reward consumers have these on record: nothing here may ever change.
  private String id(Earned earned, String sharer) {
    ByteWriter parts =
        new ByteWriter()
            .writeText(game)
            .writeText(earned.achievement().id())
            .writeText(earned.holder())
            .writeText(sharer)
            .writeUnsigned(earned.tier().number())
            .writeUnsigned(earned.occurrence());
    if (earned.achievement().earning().repeat() == Repeat.EACH) {
      earned.scope().forEach(parts::writeText);
    }
    return HexFormat.of().formatHex(Digests.sha256(parts.toBytes()), 0, ID_BYTES);
  }

  /** What a kind of notice says beyond its kind. */
  public record Details(
      @Nullable Number progress,
      @Nullable Integer percent,
      Notice.@Nullable Refusal reason,
      @Nullable Long cost) {
    public static final Details NONE = new Details(null, null, null, null);
  }

  /** For the holder or, if that is an owner, for the player whose event it is. */
  Notice notice(Notice.Kind kind, Scope scope, Details details) {
    Frame frame = scope.frame();
    return isOwned(scope.achievement())
        ? notice(kind, scope, details, frame.event().player(), frame.holder())
        : notice(kind, scope, details, frame.holder(), null);
  }

  /** For the player whose event it is, about the scope as a whole. */
  public Notice noticeToSender(Notice.Kind kind, Scope scope, Details details) {
    return notice(kind, scope, details, scope.frame().event().player(), null);
  }

  private Notice notice(
      Notice.Kind kind, Scope scope, Details details, String player, @Nullable String owner) {
    Frame frame = scope.frame();
    Tier tier = scope.nextTier();
    return new Notice(
        kind,
        0,
        game,
        player,
        owner,
        scope.achievement().id(),
        tier.number(),
        scope.names(),
        frame.event().time(),
        idOf(frame.event()),
        details.progress(),
        details.progress() == null ? null : tier.target(),
        details.percent(),
        details.reason(),
        details.cost());
  }

  public static boolean isOwned(Achievement achievement) {
    Contest contest = achievement.contest();
    return contest != null && contest.owner() != null;
  }

  static @Nullable String idOf(Event event) {
    return event.id().isEmpty() ? null : event.id();
  }
}
