package dev.laurel.log.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.fold.Amendment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CorrectionsTest {
  private static final Author BY = Author.UNKNOWN;
  private static final List<String> ANN = List.of("ann");
  private static final Catalog FIRST = catalog("m", "m1");

  private Commands commands = new Commands(List.of(Command.first(1, FIRST, BY)));

  private static Catalog catalog(String key, String bugged) {
    String text =
        """
        game: zoo
        constants: {bugged: %s}
        events: {kill: {match: {type: string, from: %s}}, login: {}}
        achievements: {hunter: {event: kill}}
        """;
    return Catalog.load(List.of(new CatalogFile("zoo.yaml", text.formatted(bugged, key))));
  }

  private static Event event(String player, String type, long time, String match) {
    return new Event("e", player, type, time, Attributes.of(Map.of("m", match)));
  }

  private void add(Command command) {
    commands = commands.followedBy(command);
  }

  private boolean counts(Event event) {
    return commands.corrections().counts(event, 0);
  }

  @Test
  void voidCoversOnlyItsPlayersMatchingEventsFromBeforeIt() {
    add(commands.nextVoid(ANN, EventFilter.where("match == 'm1'"), false, BY));

    assertThat(counts(event("ann", "kill", 5, "m1"))).isFalse();
    assertThat(counts(event("ann", "kill", 5, "m2"))).isTrue();
    assertThat(counts(event("ann", "login", 5, "m1"))).isTrue();
    assertThat(counts(event("bo", "kill", 5, "m1"))).isTrue();
    assertThat(commands.corrections().counts(event("ann", "kill", 5, "m1"), 1)).isTrue();
    assertThat(commands.corrections(0).counts(event("ann", "kill", 5, "m1"), 0)).isTrue();
    assertThat(commands.lastToChangeThePast()).isEqualTo(1);
  }

  @Test
  void voidGoesByTypeAndTimeAlsoForTypesThatAreNotDeclared() {
    add(commands.nextVoid(ANN, new EventFilter("", List.of("trade"), 5, 7), false, BY));

    assertThat(List.of(4, 5, 6, 7))
        .map(time -> counts(event("ann", "trade", time, "m1")))
        .containsExactly(true, false, false, true);
    assertThat(counts(event("ann", "kill", 5, "m1"))).isTrue();
  }

  @Test
  void voidMeansTheSameAfterADeployChangesWhatItNames() {
    add(commands.nextVoid(ANN, EventFilter.where("match == bugged"), false, BY));
    add(commands.nextDeploy(catalog("other", "m2").after(FIRST, Refolds.CHANGED), BY, false));

    assertThat(counts(event("ann", "kill", 5, "m1"))).isFalse();
    assertThat(counts(event("ann", "kill", 5, "m2"))).isTrue();
  }

  @Test
  void unvoidRestoresOnlyWhatNoOtherVoidCovers() {
    Command.Correct all = commands.nextVoid(ANN, EventFilter.ALL, false, BY);
    add(all);
    add(commands.nextVoid(ANN, EventFilter.where("match == 'm1'"), false, BY));
    add(commands.nextUnvoid(all, BY));

    assertThat(counts(event("ann", "kill", 5, "m1"))).isFalse();
    assertThat(counts(event("ann", "kill", 5, "m2"))).isTrue();
    assertThat(commands.corrections(2).counts(event("ann", "kill", 5, "m2"), 0)).isFalse();
  }

  @Test
  void banOutlastsAnEraseAndEndsAtAnUnban() {
    add(commands.nextBan(ANN, false, BY));
    add(commands.nextAmend(List.of(Amendment.erase("ann")), BY, false));
    add(commands.nextUnban(ANN, BY));

    assertThat(List.of(0, 1, 2, 3))
        .map(asOf -> commands.corrections(asOf).isBanned("ann"))
        .containsExactly(false, true, true, false);
    assertThat(commands.corrections(2).counts(event("ann", "kill", 5, "m1"), 2)).isFalse();
  }
}
