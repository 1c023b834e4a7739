package dev.laurel.broker;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.LaurelException.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** Apache Kafka as a single KRaft node on 127.0.0.1, with its data in one folder. */
public final class EmbeddedBroker implements AutoCloseable {
  private final KafkaRaftServer server;
  private final FileChannel lock;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, FileChannel lock, int port) {
    this.server = server;
    this.lock = lock;
    this.port = port;
  }

  /**
   * Starts a broker with whatever an earlier one left in the folder, and returns once it serves.
   *
   * @param port 0 for any free one
   * @throws LaurelException if the port or the folder is in use
   */
  public static EmbeddedBroker start(Path folder, int port) {
    return start(folder, port, settings -> {});
  }

  /**
   * The same for a game's only copy of its log: it acknowledges nothing that is not on the disk.
   */
  public static EmbeddedBroker startDurable(Path folder, int port) {
    return start(folder, port, settings -> settings.put("log.flush.interval.messages", "1"));
  }

  static EmbeddedBroker start(Path folder, int port, Consumer<Map<String, String>> adjust) {
    try {
      FileChannel lock = FileChannel.open(lockFile(folder), CREATE, WRITE);
      try {
        acquire(lock, folder);
        return launch(folder.toAbsolutePath().resolve("log"), port, lock, adjust);
      } catch (IOException | RuntimeException failure) {
        lock.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Path lockFile(Path folder) throws IOException {
    return Files.createDirectories(folder).resolve("broker.lock");
  }

  private static void acquire(FileChannel lock, Path folder) throws IOException {
    String taken = "Another Laurel is using " + folder + ". Stop it, or choose another --data.";
    try {
      if (lock.tryLock() == null) {
        throw LaurelException.failed(taken);
      }
    } catch (OverlappingFileLockException byThisProcess) {
      throw LaurelException.failed(taken);
    }
  }

  private static EmbeddedBroker launch(
      Path log, int wantedPort, FileChannel lock, Consumer<Map<String, String>> adjust)
      throws IOException {
    int port;
    int controllerPort;
    // Tried here first, because Kafka finds a busy port only after seconds of starting up.
    try (ServerSocket clients = bind(wantedPort);
        ServerSocket controller = bind(0)) {
      port = clients.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    if (!Files.exists(log.resolve("meta.properties"))) {
      format(log);
    }
    Map<String, String> settings = BrokerSettings.of(log, port, controllerPort);
    adjust.accept(settings);
    new BrokerExit(log).install();
    var server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
    try {
      server.startup();
    } catch (RuntimeException failure) {
      server.shutdown();
      throw new LaurelException(
          Kind.FAILED,
          "The embedded broker did not start on " + log + ": " + failure.getMessage(),
          failure);
    }
    return new EmbeddedBroker(server, lock, port);
  }

  private static ServerSocket bind(int port) throws IOException {
    var address = new InetSocketAddress(InetAddress.getAllByName(BrokerSettings.HOST)[0], port);
    var socket = new ServerSocket();
    try {
      socket.bind(address);
      return socket;
    } catch (BindException refused) {
      socket.close();
      throw new LaurelException(
          Kind.FAILED,
          "Cannot listen on port %d (%s). Stop what holds it, or choose another --kafka-port."
              .formatted(port, refused.getMessage()),
          refused);
    }
  }

  private static void format(Path log) {
    try {
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(BrokerSettings.NODE)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName(BrokerSettings.CONTROLLER)
          .addDirectory(log.toString())
          .setMetadataLogDirectory(log.toString())
          .run();
    } catch (Exception failure) {
      throw new LaurelException(
          Kind.FAILED, "Cannot prepare " + log + ": " + failure.getMessage(), failure);
    }
  }

  public String bootstrapServers() {
    return BrokerSettings.HOST + ":" + port;
  }

  /** The settings with which a Kafka client reaches this broker. */
  public Map<String, Object> clientSettings() {
    return Map.of("bootstrap.servers", bootstrapServers());
  }

  @Override
  public void close() {
    try (lock) {
      server.shutdown();
      server.awaitShutdown();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
