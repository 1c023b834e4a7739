package dev.laurel.admin;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.history.log.Author;
import dev.laurel.history.log.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Stores grants, revokes and erases, and lists those of the past. For any thread. */
record Amender(Commander commander) {
  // JSON takes at most six bytes for one, so these fit a command.
  private static final int MOST_CHARACTERS = 1_000_000;

  static Amendment amendment(Amendment.Kind kind, Target checked) {
    return new Amendment(
        kind,
        checked.player(),
        Objects.requireNonNullElse(checked.owner(), ""),
        checked.achievement(),
        Objects.requireNonNull(checked.tier()),
        checked.scope());
  }

  /** In as many commands as it takes, and each amendment once. */
  Receipt store(Stream<Amendment> wanted, Author by, boolean alreadyPaid) {
    Commander.check(by);
    List<Amendment> all = wanted.distinct().toList();
    if (all.isEmpty()) {
      throw AdminException.invalid("Name at least one player.");
    }
    int last = -1;
    for (int from = 0; from < all.size(); ) {
      int to = endOfCommand(all, from);
      try {
        Command.Amend command = commander.read().nextAmend(all.subList(from, to), by, alreadyPaid);
        if (commander.store(command)) {
          last = command.sequence();
          from = to;
        }
      } catch (RetriableException failure) {
        throw new AdminException(
            AdminException.Kind.UNAVAILABLE,
            ("Kafka failed once the first %,d of %,d were stored, and may have stored the next %,d."
                    + " `laurel status amendments` lists what it has. %s")
                .formatted(from, all.size(), to - from, failure.getMessage()));
      }
    }
    return new Receipt(last, all.size());
  }

  private static int endOfCommand(List<Amendment> all, int from) {
    int limit = Math.min(all.size(), from + Command.Amend.MOST_AMENDMENTS);
    int to = from;
    for (long characters = 0; to < limit && characters < MOST_CHARACTERS; to++) {
      characters += all.get(to).toString().length();
    }
    return to;
  }

  List<Amended> past(@Nullable String player, int most) {
    var found = new ArrayList<Amended>();
    List<Command> all = commander.read().all();
    for (int at = all.size() - 1; at >= 0 && found.size() < most; at--) {
      if (all.get(at) instanceof Command.Amend command) {
        command.amendments().stream()
            .filter(one -> player == null || player.equals(one.player()))
            .limit(most - found.size())
            .forEach(one -> found.add(Amended.of(command, one)));
      }
    }
    return found;
  }
}
