package dev.laurel.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.topology.LiveGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that runs out of heap or disk ends, and says so in one line. */
class ExhaustionIT {
  @TempDir private Path folder;

  @Test
  void tooSmallAHeapIsRefusedBeforeAnythingIsMade() throws Exception {
    try (var run = LaurelProcess.startWith(Map.of("_JAVA_OPTIONS", "-Xmx128m"), run(0))) {
      assertThat(run.awaitExit()).isEqualTo(ExitCode.USAGE);
      assertThat(run.err()).contains("needs at least 384 with its own broker", "-Xmx");
    }
    assertThat(folder.resolve("data")).doesNotExist();
  }

  /** Catches the error and lets go of what it held, as a thread of the broker does. */
  static final class SwallowingThread {
    public static void main(String[] arguments) {
      Heap.watch(Terminal.ofProcess());
      try {
        var held = new ArrayList<byte[]>();
        while (held.add(new byte[1 << 16])) {}
      } catch (OutOfMemoryError swallowed) {
        LockSupport.parkNanos(Duration.ofSeconds(30).toNanos());
      }
    }
  }

  @Test
  void runningOutOfHeapEndsTheProcessEvenIfTheErrorIsCaught() throws Exception {
    try (var process = LaurelProcess.startMain(SwallowingThread.class)) {
      assertThat(process.awaitExit()).isEqualTo(ExitCode.FAILED);
      assertThat(process.err()).hasLineCount(1).startsWith("Out of memory").contains("-Xmx");
    }
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored") // The broker is to die of them.
  void brokerThatCannotWriteNamesItsFolder() throws Exception {
    int port = TestBroker.freePort();
    // Room for RocksDB's library, which is unpacked at the start.
    try (var run = LaurelProcess.startWithFilesUpTo(24 << 10, run(port))) {
      run.awaitOutput("ready");
      var bytes = new ByteArraySerializer();
      Map<String, Object> settings =
          Map.of("bootstrap.servers", "127.0.0.1:" + port, "buffer.memory", 64 << 20);
      var producer = new KafkaProducer<>(settings, bytes, bytes);
      try {
        for (int i = 0; i < 60; i++) {
          producer.send(new ProducerRecord<>("zoo.notices", 0, null, new byte[500_000]));
        }

        assertThat(run.awaitExit()).isEqualTo(ExitCode.FAILED);
        assertThat(run.err()).hasLineCount(1).contains(folder.resolve("data/kafka").toString());
      } finally {
        producer.close(Duration.ZERO);
      }
    }
  }

  @Test
  void outputThatFindsNoRoomIsNamed() throws Exception {
    Path events = Files.writeString(folder.resolve("events.jsonl"), LiveGame.fed("ann", 1));
    Path report = folder.resolve("report.html");
    try (var replay =
        LaurelProcess.startWithFilesUpTo(
            1, "replay", "--catalog", catalog(), "--report", report, events)) {
      assertThat(replay.awaitExit()).isEqualTo(ExitCode.FAILED);
      assertThat(replay.err()).contains("Cannot write to " + report + ": File too large.");
    }
  }

  private Path catalog() throws IOException {
    return Files.writeString(
        folder.resolve("zoo.yaml"),
        "{game: zoo, events: {fed: {}}, achievements: {keeper: {event: fed}}}");
  }

  private Object[] run(int port) throws IOException {
    return new Object[] {
      "run",
      "--catalog",
      catalog(),
      "--data",
      folder.resolve("data"),
      "--kafka-port",
      port,
      "--http-port",
      0,
      "--partitions",
      1
    };
  }
}
