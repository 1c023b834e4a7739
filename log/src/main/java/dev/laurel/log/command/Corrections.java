package dev.laurel.log.command;

import dev.laurel.engine.event.Event;
import dev.laurel.log.command.Command.Correct;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which events count, by the voids and bans up to some command. Immutable. */
public final class Corrections {
  public static final Corrections NONE = new Corrections(new CorrectionIndex(), -1);

  private final CorrectionIndex index;
  private final int asOf;

  private final Set<String> spared;

  Corrections(CorrectionIndex index, int asOf) {
    this(index, asOf, Set.of());
  }

  private Corrections(CorrectionIndex index, int asOf, Set<String> spared) {
    this.spared = spared;
    this.index = index;
    this.asOf = asOf;
  }

  /** Whether no correction has been made by then. */
  public boolean isEmpty() {
    return this == NONE;
  }

  public boolean isBanned(String player) {
    return banOf(player) != null;
  }

  /**
   * Whether the event is neither void nor a banned player's.
   *
   * @param command the last one before the event in its partition
   */
  public boolean counts(Event event, int command) {
    return against(event, command) == null;
  }

  /** The ban or void by which the event does not {@linkplain #counts count}. */
  public @Nullable Correct against(Event event, int command) {
    if (isEmpty()) {
      return null;
    }
    Correct ban = banOf(event.player());
    return ban != null ? ban : voidOf(event, command);
  }

  /** The ban that the player is under. */
  public @Nullable Correct banOf(String player) {
    List<Correct> all = naming(player);
    for (int i = all.size() - 1; i >= 0; i--) {
      Correct one = all.get(i);
      if (one.sequence() <= asOf && one.kind() == Correct.Kind.BAN) {
        return one;
      }
      if (one.sequence() <= asOf && one.kind() == Correct.Kind.UNBAN) {
        return null;
      }
    }
    return null;
  }

  /** The first void in force that covers the event, which follows {@code command} in the log. */
  public @Nullable Correct voidOf(Event event, int command) {
    for (Correct one : naming(event.player())) {
      if (one.sequence() > command && isInForce(one) && index.matches(one, event)) {
        return one;
      }
    }
    return null;
  }

  /** Whether this is a void that has been made and not undone. */
  public boolean isInForce(Correct command) {
    return command.kind() == Correct.Kind.VOID
        && command.sequence() <= asOf
        && index.undoneAt(command) > asOf;
  }

  /** These, as if none had ever named some players. */
  public Corrections sparing(Set<String> players) {
    return isEmpty() ? this : new Corrections(index, asOf, players);
  }

  private List<Correct> naming(String player) {
    return spared.contains(player) ? List.of() : index.of(player);
  }

  /** The corrections that name the player, oldest first. */
  public List<Correct> of(String player) {
    return naming(player).stream().filter(one -> one.sequence() <= asOf).toList();
  }
}
