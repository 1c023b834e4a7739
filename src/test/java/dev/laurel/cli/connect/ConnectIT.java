package dev.laurel.cli.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.OtherProgram;
import dev.laurel.cli.Zoo;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Kafka Connect worker, which finds the converter only through its plugin path. */
@Tag("full")
class ConnectIT {
  private static final Path BUILT = Path.of("../connectors/converter/target").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void sourceSendsEventsAndSinksGetTheUnlock() throws Exception {
    Path events =
        Files.writeString(
            folder.resolve("events.jsonl"),
            LiveGame.fed("ann", 4) + "\n" + LiveGame.fed("ann", 6) + "\n");
    Path typed = Files.createFile(folder.resolve("typed"));
    Path plain = Files.createFile(folder.resolve("plain"));
    try (var zoo = new Zoo(folder).start(null, null);
        var worker =
            OtherProgram.java(
                folder,
                Map.of(),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                BUILT.resolve("worker") + "/*",
                "org.apache.kafka.connect.cli.ConnectStandalone",
                worker(),
                connector(zoo, "Source", events, "topic=" + zoo.topics.events()),
                connector(zoo, "Sink", typed, "topics.regex=" + zoo.topics.game() + "[.][eu].*"),
                connector(
                    zoo,
                    "Sink",
                    plain,
                    "topics=" + zoo.topics.unlocks() + "\nvalue.converter.schemas.enable=false"))) {
      worker.await(
          () ->
              Files.readString(typed).contains("glutton") && Files.readString(plain).contains("}"));

      assertThat(Files.readString(typed))
          .contains("player=ann,achievement=glutton", "reward={coins=Struct{long=5}}");
      assertThat(Files.readString(plain)).contains("achievement=glutton", "reward={coins=5}");
      worker.await(() -> Files.readString(typed).contains("attributes={amount=Struct{long=6}}"));
    }
  }

  private Path worker() throws IOException {
    return Files.writeString(
        folder.resolve("worker.properties"),
        """
        bootstrap.servers=%s
        listeners=http://127.0.0.1:0
        plugin.path=%s
        plugin.discovery=service_load
        offset.storage.file.filename=%s
        key.converter=org.apache.kafka.connect.storage.StringConverter
        value.converter=org.apache.kafka.connect.storage.StringConverter
        """
            .formatted(
                TestBroker.bootstrapServers(), BUILT.resolve("plugin"), folder.resolve("offsets")));
  }

  private Path connector(Zoo zoo, String kind, Path file, String more) throws IOException {
    String name = zoo.topics.game() + "-" + file.getFileName();
    return Files.writeString(
        folder.resolve(name + ".properties"),
        """
        name=%s
        connector.class=FileStream%s
        file=%s
        value.converter=dev.laurel.converter.LaurelConverter
        consumer.override.isolation.level=read_committed
        %s
        """
            .formatted(name, kind, file, more));
  }
}
