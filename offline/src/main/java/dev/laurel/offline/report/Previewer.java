package dev.laurel.offline.report;

import static java.util.Comparator.comparing;

import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.Numbers;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.offline.replay.Resources;
import dev.laurel.offline.snapshot.Rehearsal;
import dev.laurel.offline.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Preview} by carrying a correction out on a copy of its players. Use it once. */
public final class Previewer implements AutoCloseable {
  private static final int MOST_EFFECTS = 1_000;

  private record Where(String achievement, List<String> scope) {}

  private final List<Preview.Effect> effects = new ArrayList<>();
  private final Gains lost;
  private final Gains gained;
  private long more;

  public Previewer(Resources budget) {
    lost = new Gains(budget);
    gained = new Gains(budget);
  }

  /**
   * Nothing may have been asked of the copy yet.
   *
   * @param correction makes the command that would follow some others
   */
  public Preview preview(
      Snapshot copy,
      List<String> players,
      Function<Commands, Command> correction,
      List<String> leftAlone) {
    copy.narrowTo(new LinkedHashSet<>(players));
    long now = System.currentTimeMillis();
    Rehearsal done = copy.rehearse(correction, now, this::gain, this::lose);
    for (String player : players) {
      compare(player, copy.progress(player, now), done.progress(player, now));
    }
    boolean takeBack = done.command().takeBack();
    if (!takeBack
        && done.command() instanceof Command.Correct command
        && command.kind().removesEvents()) {
      // What stays held leaves no trace, so only a take-back shows that it is no longer earned.
      copy.rehearse(same -> command.takingBack(), now, unlock -> {}, this::lose);
    }
    effects.sort(comparing(Preview.Effect::player).thenComparing(Preview.Effect::kind));
    return new Preview(
        players.size(), effects, more, takeBack, lost.forecast(), gained.forecast(), leftAlone);
  }

  private void gain(Unlock unlock) {
    gained.add(unlock);
    add(unlock, Preview.Kind.NEWLY_EARNED);
  }

  private void lose(Unlock unlock) {
    lost.add(unlock);
    add(unlock, Preview.Kind.NO_LONGER_EARNED);
  }

  private void add(Unlock unlock, Preview.Kind kind) {
    add(
        new Preview.Effect(
            unlock.player(),
            unlock.achievement(),
            unlock.scope(),
            kind,
            unlock.tier(),
            null,
            null));
  }

  private void compare(String player, List<Progress> before, List<Progress> after) {
    Map<Where, @Nullable Number> was = byScope(before);
    Map<Where, @Nullable Number> is = byScope(after);
    var all = new LinkedHashSet<>(was.keySet());
    all.addAll(is.keySet());
    for (Where at : all) {
      Number from = was.getOrDefault(at, 0L);
      Number to = is.getOrDefault(at, 0L);
      if (!isSame(from, to)) {
        add(
            new Preview.Effect(
                player, at.achievement(), at.scope(), Preview.Kind.PROGRESS, null, from, to));
      }
    }
  }

  private static boolean isSame(@Nullable Number one, @Nullable Number other) {
    return (one == null || other == null)
        ? one == null && other == null
        : Numbers.compare(one, other) == 0;
  }

  private static Map<Where, @Nullable Number> byScope(List<Progress> scopes) {
    var values = new LinkedHashMap<Where, @Nullable Number>();
    scopes.forEach(
        one -> values.put(new Where(one.achievement().id(), one.scope()), one.progress()));
    return values;
  }

  private void add(Preview.Effect effect) {
    if (effects.size() < MOST_EFFECTS) {
      effects.add(effect);
    } else {
      more++;
    }
  }

  @Override
  public void close() {
    lost.close();
    gained.close();
  }
}
