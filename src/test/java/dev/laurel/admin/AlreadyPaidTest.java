package dev.laurel.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlreadyPaidTest {
  private static final Instant STORED = Instant.parse("2026-05-01T12:00:00Z");

  private Catalog catalog;
  private Commands commands;

  @Test
  void deployThatOnlyRewordsLeavesThePauseForTheNext() {
    begin("2s");
    assertThat(paid().pause()).isZero();

    importAlreadyPaid();
    deploy(Refolds.CHANGED, false);
    assertThat(paid().pause()).isEqualTo(Duration.ofSeconds(2));

    deploy(Refolds.ALL, false);
    assertThat(paid().pause()).isZero();
  }

  @Test
  void backfillThatIsAlreadyPaidHasToSettleToo() {
    begin("2s");
    deploy(Refolds.ALL, true);

    assertThat(paid().pause()).isEqualTo(Duration.ofSeconds(2));
    assertThat(paid().unsettled(STORED)).isEmpty();
  }

  @Test
  void settleTooLongToPauseForIsARefusalUntilItHasPassed() {
    begin("10m");
    importAlreadyPaid();

    assertThat(paid().unsettled(STORED.plusSeconds(599)))
        .get()
        .asString()
        .contains("2026-05-01T12:10:00Z");
    assertThat(paid().unsettled(STORED.plusSeconds(600))).isEmpty();
  }

  @Test
  void correctionShowsThatEverythingBeforeItWasRecorded() {
    begin("10m");
    importAlreadyPaid();
    commands = commands.followedBy(commands.nextBan(List.of("ann"), false, Author.UNKNOWN));

    assertThat(paid().unsettled(STORED)).isEmpty();
  }

  private void begin(String settle) {
    String text =
        "{game: zoo, settle: %s, events: {fed: {}}, achievements: {a: {event: fed, first: 1}}}";
    catalog = Catalog.load(List.of(new CatalogFile("zoo.yaml", text.formatted(settle))));
    commands = new Commands(List.of(Command.first(1, catalog, Author.UNKNOWN)));
  }

  private void importAlreadyPaid() {
    commands = commands.followedBy(commands.nextBegin("the old system", true));
    commands = commands.followedBy(commands.nextEnd(commands.latest().sequence()));
  }

  private void deploy(Refolds refolds, boolean alreadyPaid) {
    catalog = catalog.after(catalog, refolds);
    commands = commands.followedBy(commands.nextDeploy(catalog, Author.UNKNOWN, alreadyPaid));
  }

  private AlreadyPaid paid() {
    return new AlreadyPaid(commands, catalog, sequence -> STORED.toEpochMilli());
  }
}
