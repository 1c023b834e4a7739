package dev.laurel.admin;

import dev.laurel.engine.fold.Amendment;
import dev.laurel.log.command.Command;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One grant, revoke or erase of the past, with who made it, when and why.
 *
 * @param achievement null for an erase, as is the tier
 */
public record Amended(
    int command,
    Amendment.Kind kind,
    Instant when,
    String who,
    String reason,
    String player,
    @Nullable String achievement,
    @Nullable Integer tier,
    List<String> scope,
    @Nullable String owner,
    boolean alreadyPaid) {

  static Amended of(Command.Amend command, Amendment amendment) {
    boolean erase = amendment.kind() == Amendment.Kind.ERASE;
    return new Amended(
        command.sequence(),
        amendment.kind(),
        Instant.ofEpochMilli(command.by().when()),
        command.by().who(),
        command.by().reason(),
        amendment.player(),
        erase ? null : amendment.achievement(),
        erase ? null : amendment.tier(),
        amendment.scope(),
        amendment.owner().isEmpty() ? null : amendment.owner(),
        command.alreadyPaid());
  }
}
