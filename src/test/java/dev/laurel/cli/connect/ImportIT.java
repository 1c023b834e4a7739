package dev.laurel.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.Realm;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.decode.EventDecoder;
import dev.laurel.log.send.EventWriter;
import dev.laurel.log.send.Import;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One running game, in which each test has matches of its own. */
class ImportIT {
  private static final Instant PAST = Instant.parse("2020-05-01T12:00:00Z");

  @TempDir static Path folder;
  private static Realm realm;

  @BeforeAll
  static void start() throws IOException {
    realm =
        new Realm(
            folder,
            """
            settle: 200ms
            achievements:
              first-blood: {event: kill, per: match, repeat: each, first: 1}
              mvp: {event: stood, rank: {close: ended}}
              fame: {event: unlock, where: achievement == 'mvp', owner: "'world'"}
              legend: {event: unlock, where: achievement == 'fame'}
            """);
    realm.start(3).awaitReady();
  }

  @AfterAll
  static void stop() {
    try {
      realm.assertThatItsExportReplaysToWhatWasPaid();
    } finally {
      realm.close();
    }
  }

  private static String kill(String player, String match, int second) {
    return realm.json(player, "kill", match, PAST.plusSeconds(second));
  }

  private static Path file(String... lines) throws IOException {
    return Files.write(Files.createTempFile(folder, "events", ".jsonl"), List.of(lines));
  }

  @Test
  void fileIsSettledByItsOwnTimesAndAStreamByItsArrival() throws IOException {
    Path history = file(kill("ann", "file", 9), kill("bo", "file", 1));
    String stream = kill("ann", "stream", 9) + "\n" + kill("bo", "stream", 1) + "\n";
    realm.run(stream.lines().findFirst().orElseThrow(), "send", "-");

    Cli sent = realm.run(stream, "send", "--wait", history, "-");

    assertThat(sent.err())
        .startsWith("Sent 4 events to %s; 0 rejects.\n".formatted(realm.live.topics.events()))
        .hasLineCount(3)
        .contains("\nStream: Their times run from");
    assertThat(realm.winners("first-blood", "file")).containsExactly("bo");
    assertThat(realm.winners("first-blood", "stream")).containsExactly("ann");
  }

  @Test
  void waitCoversWhatOrderedUnlocksCause() throws IOException {
    Path history =
        file(
            realm.json("ann", "stood", "", PAST),
            realm.json("host", "ended", "", PAST.plusSeconds(1)));

    assertThat(realm.run("", "send", "--wait", history).exitCode()).isZero();

    assertThat(realm.unlocks("legend")).hasSize(1);
  }

  @Test
  void rowsThatComeTooLateAreNamedAndCounted() throws IOException {
    realm.run("", "send", "--wait", file(kill("ann", "late", 5)));

    Cli sent = realm.run("", "send", "--wait", file(kill("bo", "late", 1), kill("cy", "late", 9)));

    assertThat(sent.exitCode()).isEqualTo(ExitCode.BAD_ROWS);
    assertThat(sent.err())
        .contains(
            "player bo", "`first-blood` was decided before", "(1 too late for a race or rank)")
        .doesNotContain("player cy");
    assertThat(realm.winners("first-blood", "late")).containsExactly("ann");
  }

  @Test
  void sendingAFileAgainFinishesItsImportAndOthersPassItMeanwhile() throws IOException {
    Path history =
        file(kill("ann", "cut", 1), kill("x".repeat(1_000), "long", 2), kill("bo", "cut", 3));
    Path narrow = Files.writeString(folder.resolve("narrow.properties"), "max.request.size=900");
    Cli failed = realm.run("", "send", "--command-config", narrow, history);
    assertThat(failed.err()).contains("Sending them all again is safe");

    realm.run("", "send", "--wait", file(kill("cy", "other", 1)));
    assertThat(realm.winners("first-blood", "other")).containsExactly("cy");
    assertThat(realm.winners("first-blood", "cut")).isEmpty();

    Cli again = realm.run("", "send", "--wait", history);
    assertThat(again.err()).contains("resumed");
    assertThat(realm.winners("first-blood", "cut")).containsExactly("ann");
  }

  @Test
  void senderWhoseImportWasEndedWhileItSleptBeginsAnother() throws InterruptedException {
    var clock = new AtomicLong();
    Map<String, Object> cluster = TestBroker.clientSettings();
    try (var log = new CommandLog(cluster, realm.live.topics);
        var writer = new EventWriter(cluster, realm.live.topics, 3, (partition, offset) -> {})) {
      var sleeper = new Import(log, writer, "sleeper", false, clock::get);
      Header before = sleeper.mark();
      log.append(log.read().nextEnd(log.read().latest().sequence()));
      clock.set(Import.LONGEST_SILENCE.toMillis());

      for (String row : List.of(kill("ann", "slept", 9), kill("bo", "slept", 1))) {
        writer.send(
            new EventDecoder().decode(row.getBytes(StandardCharsets.UTF_8)),
            List.of(sleeper.mark()));
      }
      assertThat(sleeper.mark()).isNotEqualTo(before);
      sleeper.end();
    }

    realm.awaitSettled();
    assertThat(realm.winners("first-blood", "slept")).containsExactly("bo");
  }
}
