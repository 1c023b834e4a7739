package dev.laurel.admin.correct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.admin.Correction;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergeAccountsTest {
  private final Catalog catalog =
      Catalog.load(
          List.of(
              new CatalogFile(
                  "a.yaml",
                  "game: arena\nevents: {kill: {}}\nachievements: {first: {event: kill}}")));
  private Commands commands = new Commands(List.of(Command.first(1, catalog, Author.UNKNOWN)));

  private Command store(Correction correction) {
    Command next =
        correction
            .check(new Correction.Game(commands, catalog, null, null))
            .command()
            .apply(commands, Author.UNKNOWN);
    commands = commands.followedBy(next);
    return next;
  }

  private Command.Merge merge(String... pairs) {
    return (Command.Merge)
        store(
            new MergeAccounts(
                Stream.of(pairs)
                    .map(
                        pair ->
                            new MergeAccounts.Pair(pair.split(">", -1)[0], pair.split(">", -1)[1]))
                    .toList()));
  }

  @Test
  void chainsResolveWithinAFileAndAcrossCommands() {
    assertThat(merge("a>b", "b>c", "a>c").into()).containsExactly("c", "c");
    assertThat(merge("d>a").into()).containsExactly("c");
    assertThat(commands.merges().idsOf("a", commands.size())).containsExactly("c", "a", "b", "d");
    assertThat(commands.merges().idsOf("d", 1)).containsExactly("d");
  }

  @Test
  void circleIsRefused() {
    assertThatThrownBy(() -> merge("a>b", "b>a")).hasMessageContaining("a circle");
    assertThatThrownBy(() -> merge("a>a")).hasMessageContaining("the same");
    merge("a>b");
    assertThatThrownBy(() -> merge("b>a")).hasMessageContaining("a circle");
  }

  @Test
  void guestIsMergedOnce() {
    merge("a>b");
    assertThatThrownBy(() -> merge("a>b")).hasMessageContaining("`a` is merged already");
    assertThatThrownBy(() -> merge("a>c")).hasMessageContaining("it is part of `b`");
  }

  @Test
  void banOfAGuestIsOfTheMainAccountWhichThenCannotBeMerged() {
    merge("a>b");
    store(new Ban(List.of("a"), false));
    assertThat(commands.corrections().isBanned("b")).isTrue();
    assertThatThrownBy(() -> merge("b>c")).hasMessageContaining("`b` is banned");
    assertThatThrownBy(() -> merge("c>a")).hasMessageContaining("`b` is banned");
  }
}
