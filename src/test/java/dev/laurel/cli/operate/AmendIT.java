package dev.laurel.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.Range;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.schemas.Source;
import dev.laurel.schemas.Unlock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Grants, revokes and erases, on one running game. */
@Timeout(180)
class AmendIT {
  private static Range range;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    range = new Range(folder);
    range.keep(
        "darter",
        "{event: threw, where: item == 'dart', tiers: [2, 4]}",
        "bonus",
        "{event: threw, where: item == 'coin', per: item, repeat: always}",
        "founder",
        "{event: threw, where: item == 'brick'}",
        "wall",
        "{event: threw, where: item == 'stone', owner: \"'world'\", share: true, target: 2}",
        "daily",
        "{event: threw, where: item == 'die', per: item, period: day, repeat: each}");
    range.start(Map.of());
  }

  @AfterAll
  static void stop() {
    range.close();
  }

  @Test
  void revokeBarsAnUnlockUntilItIsGrantedAndBothAreListedWithWhoAndWhy() throws IOException {
    range.send("ann", "dart", 2);
    range.succeed(
        "revoke", "--player=ann", "--achievement=darter", "--tier=1", "--by=mia", "--reason=a bot");
    range.send("ann", "dart", 4);
    assertThat(range.unlocks("darter")).hasSize(1);

    range.succeed(
        "grant",
        "--player=ann",
        "--achievement=darter",
        "--tier=1",
        "--by=noa",
        "--reason=no bot",
        "--wait");

    assertThat(range.unlocks("darter"))
        .extracting(Unlock::getTier, Unlock::getOccurrence, Unlock::getSource)
        .startsWith(tuple(1, 1L, Source.IMPORT))
        .doesNotContain(tuple(1, 2L, Source.GRANT));
    assertThat(range.succeed("tail", "notices", "--from-beginning", "--exit", "--player=ann").out())
        .containsSubsequence("revoked", "restored");
    assertThat(range.succeed("status", "amendments", "--player=ann").lines())
        .satisfiesExactly(
            header -> assertThat(header).containsSubsequence("WHEN", "WHO", "REASON"),
            newest -> assertThat(newest).containsSubsequence("noa", "grant", "darter", "no bot"),
            oldest -> assertThat(oldest).containsSubsequence("mia", "revoke", "darter", "a bot"));
  }

  @Test
  void revokeTellsWhichSharesAndOwnersHeldNothing() throws IOException {
    range.send("mo", "stone", 1);
    range.send("nia", "stone", 1);
    Path file = range.write(".csv", "player,owner\nmo,world\notto,\n,moon\n");

    assertThat(
            range
                .succeed("revoke", "--file", file, "--achievement=wall", "--reason=bots", "--wait")
                .lines())
        .endsWith(
            "otto did not hold tier 1 of `wall`.",
            "The owner moon did not hold tier 1 of `wall`.",
            "Taken: 1. Not held: 2, with no notice sent; barred all the same until granted.");
    assertThat(
            range
                .succeed("revoke", "--owner=world", "--achievement=wall", "--reason=bots", "--wait")
                .lines())
        .endsWith("Taken: 1.");
    assertThat(range.run("revoke", "--owner=world", "--achievement=founder", "--reason=bots").err())
        .contains("`founder` has no `owner`. Name a player.");
    assertThat(
            range
                .run("revoke", "--player=", "--owner=world", "--achievement=wall", "--reason=bots")
                .err())
        .contains("`player` is empty");
  }

  @Test
  void largeFileIsSplitOverCommandsAndPaysEachPlayerOnce() throws IOException {
    String rows =
        IntStream.range(0, 5_200)
            .mapToObj(n -> "p" + n % 5_100 + ";x\r\n")
            .collect(Collectors.joining());
    Path file = range.write(".csv", "\uFEFFClosed beta\r\n\r\nAccount;Note\r\n" + rows);
    int commands = range.live.commands().size();

    Cli granted =
        range.succeed(
            "grant",
            "--file",
            file,
            "--map=player=account",
            "--achievement=founder",
            "--reason=beta",
            "--wait");

    assertThat(granted.out()).contains("Stored 5,100 grants");
    assertThat(granted.err()).contains("Left out 100 repeated rows");
    assertThat(range.live.commands()).hasSize(commands + 2);
    assertThat(range.unlocks("founder"))
        .extracting(Unlock::getPlayer)
        .hasSize(5_100)
        .doesNotHaveDuplicates();
  }

  @Test
  void grantsOfOneRepeatingAchievementInTwoScopesAreTwoOccurrences() throws IOException {
    Path file = range.write(".csv", "player,scope\ncy,gold\ncy,silver\n");
    range.succeed("grant", "--file", file, "--achievement=bonus", "--reason=lost", "--wait");

    assertThat(range.unlocks("bonus")).extracting(Unlock::getOccurrence).containsExactly(1L, 2L);
  }

  @Test
  void rebuildIsRefusedWhileAnAlreadyPaidImportIsOpen() {
    try (var log = new CommandLog(TestBroker.clientSettings(), range.live.topics)) {
      Command begin = log.read().nextBegin("the old system", true);
      log.append(begin);
      Cli refused = range.run("rebuild");
      log.append(log.read().nextEnd(begin.sequence()));

      assertThat(refused.exitCode()).isEqualTo(2);
      assertThat(refused.err()).contains("already paid");
    }
  }

  @Test
  void oneBadRowStopsTheWholeFileAndEachIsReported() throws IOException {
    Path file =
        range.write(
            ".csv",
            """
            player,achievement,tier,scope
            bob,daily,,"[""die"",""2027-01-03""]"
            bob,dartr,,
            bob,darter,,
            bob,daily,,die
            """);
    int commands = range.live.commands().size();

    Cli refused = range.run("grant", "--file", file, "--reason=lost");

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err())
        .containsSubsequence(
            ":3: ", "Did you mean `darter`?", ":4: ", "tier", ":5: ", "scope", "3 bad rows");
    assertThat(range.live.commands()).hasSize(commands);

    range.succeed(
        "grant",
        "--player=bob",
        "--achievement=daily",
        "--scope=die",
        "--scope=2027-01-03",
        "--reason=lost",
        "--wait");
    assertThat(range.unlocks("daily"))
        .extracting(Unlock::getScope)
        .containsExactly(List.of("die", "2027-01-03"));
  }

  @Test
  void erasedPlayerDoesNotComeBackWithTheNextBackfill() throws IOException {
    range.send("cy", "ball", 3);
    range.send("dee", "ball", 3);
    range.succeed("erase", "cy", "--wait");

    Cli deployed = range.deploy("juggler", "{event: threw, where: item == 'ball', target: 3}");

    assertThat(deployed.out()).containsPattern("added +juggler +1 +1 ");
    assertThat(range.unlocks("juggler")).extracting(Unlock::getPlayer).containsExactly("dee");
  }

  @Test
  void grantNeedsAReason() {
    Cli refused = range.run("grant", "--player=ann", "--achievement=founder");

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("--reason");
  }
}
