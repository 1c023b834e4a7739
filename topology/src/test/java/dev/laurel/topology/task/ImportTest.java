package dev.laurel.topology.task;

import static dev.laurel.topology.task.SimulatedGame.playerIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.send.Import;
import dev.laurel.schemas.RejectReason;
import dev.laurel.topology.SilentImports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.function.IntConsumer;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

class ImportTest {
  private static final String ANN = playerIn(0);
  private static final String BO = playerIn(1);
  private static final String CY = playerIn(2);
  private static final long YESTERDAY = Zoo.NOON - 86_400_000;

  private final SimulatedGame game =
      new SimulatedGame("race: {event: fed, per: item, repeat: each, first: 1}");

  private Command begin() {
    return game.order(stored -> stored.nextBegin("file " + stored.size(), false));
  }

  private void end(Command begin) {
    game.order(stored -> stored.nextEnd(begin.sequence()));
  }

  private void feed(String player, String item, long time, String token) {
    var mark = new RecordHeader(Import.HEADER, token.getBytes(UTF_8));
    game.feed(player, time, Map.of("item", item), mark);
  }

  @Test
  void importIsFoldedByItsOwnTimesOnceItHasEnded() {
    Command file = begin();
    feed(ANN, "fig", YESTERDAY + 1, file.token());
    assertThat(game.pass(60_000).unlocks).isEmpty();
    assertThat(game.ticks).containsOnly(0);

    feed(BO, "fig", YESTERDAY, file.token());
    end(file);

    assertThat(game.pass(3_000).winners("race")).containsExactly(BO);
  }

  @Test
  void unfinishedImportHoldsUpNeitherLiveRacesNorOtherImports() {
    feed(ANN, "fig", YESTERDAY, begin().token());
    Command other = begin();
    feed(BO, "nut", YESTERDAY, other.token());
    end(other);
    game.pass(100).feed(CY, game.now, Map.of("item", "yam"));

    assertThat(game.pass(3_000).winners("race")).containsExactly(BO, CY);
  }

  @Test
  void tokenBackdatesNothingOutsideItsPointers() {
    Command ended = begin();
    end(ended);
    Command unannounced = new Commands(game.commands).nextBegin("later", false);
    game.commands.add(unannounced);
    game.feed(ANN, game.now - 2_000, Map.of("item", "fig"));
    game.now += 100;

    feed(BO, "fig", YESTERDAY, ended.token());
    feed(BO, "fig", YESTERDAY, unannounced.token());
    feed(CY, "fig", YESTERDAY, "guessed");

    assertThat(game.pass(3_000).winners("race")).containsExactly(ANN);
    assertThat(game.notices).extracting(notice -> notice.getPlayer()).contains(BO, CY);
  }

  @Test
  void rowThatIsTooLateIsReportedUnderItsImport() {
    game.feed(ANN, game.now, Map.of("item", "fig"));
    game.pass(3_000);
    Command file = begin();
    feed(BO, "fig", YESTERDAY, file.token());
    end(file);

    assertThat(game.pass(3_000).winners("race")).containsExactly(ANN);
    assertThat(game.reasons()).containsExactly(RejectReason.TOO_LATE);
    assertThat(game.rejects.get(0).record().headers())
        .containsExactly(Import.origin(file.sequence()));
  }

  @Test
  void importIsEndedAfterTenSilentMinutesAndTheTasksWriteThePointers() {
    var remarks = new ArrayList<String>();
    var silent = new SilentImports(game.commands::add, remarks::add);
    Command file = begin();
    feed(ANN, "fig", YESTERDAY, file.token());
    IntConsumer checkAtMinute =
        minute -> silent.check(new Commands(game.commands), Duration.ofMinutes(minute).toNanos());

    checkAtMinute.accept(0);
    checkAtMinute.accept(9);
    game.order(stored -> stored.nextResume(file.sequence()));
    checkAtMinute.accept(10);
    checkAtMinute.accept(19);
    assertThat(game.pass(5_000).unlocks).isEmpty();
    assertThat(remarks).isEmpty();

    checkAtMinute.accept(20);
    checkAtMinute.accept(40);
    game.known.refresh();
    assertThat(game.pass(5_000).winners("race")).containsExactly(ANN);
    assertThat(remarks).singleElement().asString().contains("Import 1", "10 minutes");
  }
}
