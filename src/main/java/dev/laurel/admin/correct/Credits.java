package dev.laurel.admin.correct;

import dev.laurel.admin.Correction;
import dev.laurel.admin.GameAdmin;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.fold.Credit;
import dev.laurel.log.command.Target;
import dev.laurel.log.command.Targets;
import java.util.List;
import java.util.stream.Stream;

/**
 * Adds progress that no event brought.
 *
 * @param alreadyPaid what it unlocks is recorded as held, and not published
 */
public record Credits(List<Entry> entries, @Override boolean alreadyPaid)
    implements Correction.Amending {
  /** One credit, and whose scope it is for. */
  public record Entry(Target target, Credit credit) {}

  @Override
  public String verb() {
    return "credit";
  }

  @Override
  public Stream<?> asked() {
    return Stream.concat(
        Stream.of(alreadyPaid),
        entries.stream()
            .map(
                one ->
                    List.of(
                        one.target().asked(),
                        one.credit().stat(),
                        one.credit().amount(),
                        one.credit().values())));
  }

  @Override
  public Stream<Amendment> amendments(Catalog catalog) {
    GameAdmin.requireAtMostAllowed(entries.size());
    var known = new Targets(catalog);
    return entries.stream().map(one -> known.credit(one.target(), one.credit()));
  }
}
