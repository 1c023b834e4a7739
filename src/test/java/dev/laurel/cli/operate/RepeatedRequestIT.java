package dev.laurel.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.admin.Backpay;
import dev.laurel.admin.GameAdmin;
import dev.laurel.admin.Receipt;
import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.Range;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Admin commands that are sent more than once under one {@code --request-id}. */
@Timeout(180)
class RepeatedRequestIT {
  private static final String ALWAYS = "{event: threw, where: item == '%s', repeat: always}";
  private static Range range;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    range = new Range(folder);
    for (String id : List.of("bonus", "raced", "passing", "bulk")) {
      range.keep(id, ALWAYS.formatted(id));
    }
    range.start(Map.of());
  }

  @AfterAll
  static void stop() {
    range.close();
  }

  @Test
  void repeatedGrantPaysOnceAndAnotherRequestUnderItsIdIsRefused() {
    Cli first = grant("bonus", "--player=ann", "--request-id=a", "--wait");
    Cli again = grant("bonus", "--player=ann", "--request-id=a", "--wait", "--by=a colleague");
    Cli other = grant("bonus", "--player=bo", "--request-id=a");

    assertThat(again.out()).startsWith("Stored 1 grant").isEqualTo(first.out());
    assertThat(other.exitCode()).isEqualTo(ExitCode.USAGE);
    assertThat(other.err()).contains("`a` belongs to another request");
    assertThat(range.unlocks("bonus")).hasSize(1);
  }

  @Test
  void requestsThatRaceStoreOneCommandAndGetOneAnswer() throws Exception {
    var target = new Target("ann", "raced", null, List.of(), null);
    var files = CatalogFiles.read(range.draft("sprint", "{event: threw, target: 99}"));
    range.keep("sprint", "{event: threw, target: 99}");

    race("grant", game -> game.grant(List.of(target), by("grant"), false));
    race("deploy", game -> game.deploy(files, game.inForce(), by("deploy"), Backpay.USUAL));
    race("rebuild", game -> game.rebuild(by("rebuild")));
  }

  private static void race(String id, Function<GameAdmin, Receipt> request) throws Exception {
    var start = new CyclicBarrier(3);
    Callable<Receipt> sender =
        () -> {
          try (var game =
              GameAdmin.open(TestBroker.clientSettings(), range.live.topics, Map.of())) {
            game.inForce();
            start.await();
            return request.apply(game);
          }
        };
    var threads = Executors.newCachedThreadPool();
    var answers = threads.invokeAll(List.of(sender, sender, sender));
    threads.shutdown();

    assertThat(answers.get(0).get())
        .isEqualTo(answers.get(1).get())
        .isEqualTo(answers.get(2).get());
    assertThat(stored(id)).hasSize(1);
  }

  @Test
  void repeatGetsTheFirstAnswerWhateverWasDeployedSince() throws IOException {
    Path players = range.write(".csv", "player\nann\n");
    Path unchanged = range.draft();
    Path changed = range.draft("late", "{event: threw, target: 77}");
    List<Supplier<Cli>> requests =
        List.of(
            () -> grant("passing", "--file=" + players, "--request-id=b"),
            () -> range.succeed("deploy", unchanged, "--yes", "--request-id=c"),
            () -> range.succeed("deploy", changed, "--yes", "--no-forecast", "--request-id=d"));
    List<String> first = answers(requests);
    range.deploy("passing", "");
    int commands = range.live.commands().size();

    assertThat(answers(requests)).isEqualTo(first);
    assertThat(range.live.commands()).hasSize(commands);
  }

  private static List<String> answers(List<Supplier<Cli>> requests) {
    return requests.stream()
        .map(Supplier::get)
        .map(answer -> answer.out().lines().reduce((before, last) -> last).orElseThrow())
        .toList();
  }

  @Test
  void requestCutOffBetweenItsCommandsIsFinishedByARepeatWithThePrintedId() throws Exception {
    // The long names make the second command too large for the topic.
    String rows =
        IntStream.range(0, 5_900)
            .mapToObj(n -> (n < 5_000 ? "p" : "p".repeat(900)) + n + "\n")
            .collect(Collectors.joining("", "player\n", ""));
    String file = "--file=" + range.write(".csv", rows);
    limitCommandsTo(700_000);
    Cli cut = grant("bulk", file);
    limitCommandsTo(8 << 20);
    String id = printedId(cut);
    assertThat(stored(id)).hasSize(1);
    range.deploy("bulk", "");

    Cli rest = grant("bulk", file, "--request-id=" + id);

    assertThat(rest.out()).startsWith("Stored 5,900 grants");
    assertThat(stored(id).stream().flatMap(part -> ((Command.Amend) part).amendments().stream()))
        .hasSize(5_900)
        .doesNotHaveDuplicates();
  }

  @Test
  void commandThatKafkaDoesNotAnswerPrintsTheIdToRepeatItWith() throws IOException {
    Path impatient = range.write(".properties", "max.block.ms=0\n");

    Cli failed = range.run("erase", "cy", "--command-config", impatient);

    range.succeed("erase", "cy", "--request-id", printedId(failed));
    assertThat(stored(printedId(failed))).hasSize(1);
  }

  private static String printedId(Cli failed) {
    assertThat(failed.exitCode()).as(failed.err()).isEqualTo(ExitCode.FAILED);
    assertThat(failed.err()).contains("may have been stored");
    return failed.err().replaceFirst("(?s).*--request-id (\\w+).*", "$1");
  }

  private static void limitCommandsTo(int bytes) throws Exception {
    try (var admin = Admin.create(TestBroker.clientSettings())) {
      var topic = new ConfigResource(ConfigResource.Type.TOPIC, range.live.topics.commands());
      var limit = new ConfigEntry("max.message.bytes", String.valueOf(bytes));
      admin
          .incrementalAlterConfigs(
              Map.of(topic, List.of(new AlterConfigOp(limit, AlterConfigOp.OpType.SET))))
          .all()
          .get();
    }
  }

  private static Cli grant(String achievement, String... options) {
    return range.run(
        Stream.concat(
                Stream.of("grant", "--reason=a test", "--achievement=" + achievement),
                Stream.of(options))
            .toArray());
  }

  private static Author by(String id) {
    return new Author("mia", 0, "a test").withRequestId(id);
  }

  private static List<Command> stored(String id) {
    return range.live.commands().stream()
        .filter(
            command ->
                command instanceof Command.Authored authored
                    && authored.by().request() != null
                    && authored.by().request().id().equals(id))
        .toList();
  }
}
