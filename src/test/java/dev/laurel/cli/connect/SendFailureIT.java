package dev.laurel.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.schemas.Topics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendFailureIT {
  private static final String EVENT =
      "{\"id\":\"e1\",\"player\":\"ann\",\"type\":\"login\",\"time\":1700000000}";

  private final Topics topics = new Topics(TestBroker.newGame());

  @TempDir Path folder;

  @Test
  void eventThatKafkaDoesNotStoreFailsTheCommand() throws Exception {
    TestBroker.createTopic(topics.events(), 1);
    TestBroker.createTopic(topics.commands(), 1);
    String catalog = "{game: %s, events: {login: {}}, achievements: {first: {event: login}}}";
    try (var log = new CommandLog(TestBroker.clientSettings(), topics)) {
      log.append(
          Command.first(
              1,
              Catalog.load(List.of(new CatalogFile("game.yaml", catalog.formatted(topics.game())))),
              Author.UNKNOWN));
    }
    Path tooStrict = Files.writeString(folder.resolve("client.properties"), "max.request.size=50");

    Cli sent = send("--command-config", tooStrict);

    assertThat(sent.exitCode()).isEqualTo(1);
    assertThat(sent.err())
        .contains("Event e1 was not stored", "Sending them all again is safe", "max.request.size")
        .doesNotContain("Sent ");
  }

  @Test
  void gameWithoutACatalogYetSaysToWait() throws Exception {
    TestBroker.createTopic(topics.commands(), 1);

    Cli sent = send("--type", "login");

    assertThat(sent.exitCode()).isEqualTo(1);
    assertThat(sent.err()).hasLineCount(1).contains("holds no catalog yet");
  }

  private Cli send(String option, Object value) {
    String broker = TestBroker.bootstrapServers();
    return Cli.runWithInput(
        EVENT, "send", "--bootstrap-server", broker, "--game", topics.game(), option, value, "-");
  }
}
