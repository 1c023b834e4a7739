package dev.laurel.recovery;

import static dev.laurel.recovery.OldGame.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.ReversalKind;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.Unlock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Corrections of what was played and paid in the {@link OldGame}. */
class UpgradeCorrectionsIT {
  @TempDir private Path folder;
  @AutoClose private OldGame game;
  private final List<String> paid = new ArrayList<>();
  private final List<String> takenBack = new ArrayList<>();

  @Test
  void gameOfTheFirstReleaseIsCorrectedAndRecoversSo() throws IOException {
    game = OldGame.upgraded(folder);
    paid.addAll(game.paidSince());

    voidTheBatchThatCountedTwice();
    voidWithoutTakingBack();
    ban();
    merge();
    credit();

    List<String> progress = progress();
    game.laurel("rebuild", "--wait");
    assertNew(List.of(), List.of());
    assertThat(progress()).isEqualTo(progress);
    game.recover();
    assertNew(List.of(), List.of());
    assertThat(progress()).isEqualTo(progress);
  }

  private void voidTheBatchThatCountedTwice() {
    correct("void", "--player=sam", "--from=2025-01-10T12:00:30Z", "--take-back");
    assertNew(List.of(), List.of("sam feast #2", "sam feast #3"));
    game.play("sam fed", "sam fed");
    assertNew(List.of(), List.of());
    game.play("sam fed");
    assertNew(List.of("sam feast #4"), List.of());
  }

  /** paz had five wins, and keeps what they paid. */
  private void voidWithoutTakingBack() {
    correct("void", "--player=paz", "--type=won");
    game.play(Stream.generate(() -> "paz won").limit(9).toArray(String[]::new));
    assertNew(List.of(), List.of());
    game.play("paz won");
    assertNew(List.of("paz champion tier 2"), List.of());
  }

  /** max earned every measure, and bob was the best of a match, before ann. */
  private void ban() {
    assertThat(paidByTheFirstRelease("max")).contains("max collector", "max custom");
    correct("ban", "max", "--take-back");
    game.play("max won", "max won", "max won");
    assertNew(List.of(), paidByTheFirstRelease("max"));

    correct("ban", "bob", "--take-back");
    assertNew(
        List.of("ann mvp [m1] place 1"), List.of("bob mvp [m1] place 1", "bob pioneer place 2"));
  }

  /** rob and gus have three wins each, and finn and fay have been paid for three and four fish. */
  private void merge() {
    correct("merge", "rob", "--into=gus");
    assertNew(List.of("gus champion"), List.of());

    correct("merge", "finn", "--into=fay");
    assertNew(List.of(), List.of());
    game.play("finn caught 'fish': 'ray'");
    assertNew(List.of("fay angler #8"), List.of());
  }

  /** mia's two steps add up to 11 of 15. */
  private void credit() {
    correct("credit", "--player=mia", "--achievement=sum", "--amount=3");
    assertNew(List.of(), List.of());
    correct("credit", "--player=mia", "--achievement=sum", "--amount=1");
    assertNew(List.of("mia sum"), List.of());
  }

  private void correct(String... correction) {
    var options = Stream.of("--reason=ticket", "--yes", "--wait", "--plugins=" + OldGame.PLUGINS);
    game.laurel(Stream.concat(Stream.of(correction), options).toArray());
  }

  private List<String> progress() {
    return game.laurel("export", "progress", "--to=-", "--plugins=" + OldGame.PLUGINS).lines();
  }

  private List<String> paidByTheFirstRelease(String player) {
    return game.paidBefore.stream()
        .filter(unlock -> unlock.getPlayer().equals(player))
        .map(OldGame::label)
        .toList();
  }

  /** Since the last time, these were paid and taken back, and no others. */
  private void assertNew(List<String> newlyPaid, List<String> newlyTakenBack) {
    paid.addAll(newlyPaid);
    takenBack.addAll(newlyTakenBack);
    assertThat(game.paidSince()).containsExactlyInAnyOrderElementsOf(paid);
    assertThat(game.unlocks().stream().map(Unlock::getId)).doesNotHaveDuplicates();
    var serde = new ReversalSerde();
    assertThat(game.read(TOPICS.reversals()))
        .map(record -> serde.decode(record.value()))
        .filteredOn(reversal -> reversal.getKind() == ReversalKind.TAKE_BACK)
        .map(Reversal::getUnlock)
        .isSubsetOf(game.paidBefore)
        .map(OldGame::label)
        .containsExactlyInAnyOrderElementsOf(takenBack);
  }
}
