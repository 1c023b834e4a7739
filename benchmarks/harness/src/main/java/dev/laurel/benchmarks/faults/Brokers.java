package dev.laurel.benchmarks.faults;

import static java.util.Objects.requireNonNull;

import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Jvm;
import dev.laurel.benchmarks.rig.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;

/** Three brokers on loopback, each also a controller, with Kafka's defaults for safety. */
final class Brokers {
  static final int COUNT = 3;

  private static final List<String> JVM =
      List.of("-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

  private final Scratch scratch;
  private final String cluster = Uuid.randomUuid().toString();
  private final List<Path> settings = new ArrayList<>();
  private final Map<Integer, Child> running = new HashMap<>();
  private final String bootstrap;

  Brokers(Scratch scratch) throws IOException, InterruptedException {
    this.scratch = scratch;
    List<String> addresses = freeAddresses(2 * COUNT);
    bootstrap = String.join(",", addresses.subList(0, COUNT));
    String voters =
        IntStream.range(0, COUNT)
            .mapToObj(node -> node + "@" + addresses.get(COUNT + node))
            .collect(Collectors.joining(","));
    for (int node = 0; node < COUNT; node++) {
      Path folder = scratch.folder("kafka");
      settings.add(
          Files.write(
              folder.resolve("server.properties"),
              List.of(
                  "process.roles=broker,controller",
                  "node.id=" + node,
                  "log.dirs=" + folder.resolve("log"),
                  "listeners=PLAINTEXT://"
                      + addresses.get(node)
                      + ",CONTROLLER://"
                      + addresses.get(COUNT + node),
                  "advertised.listeners=PLAINTEXT://" + addresses.get(node),
                  "controller.listener.names=CONTROLLER",
                  "controller.quorum.voters=" + voters,
                  "auto.create.topics.enable=false",
                  "offsets.topic.num.partitions=3",
                  "transaction.state.log.num.partitions=3",
                  "log.cleaner.dedupe.buffer.size=" + (32 << 20))));
      start(node);
    }
    for (Child broker : running.values()) {
      broker.awaitReady();
    }
  }

  private static List<String> freeAddresses(int count) throws IOException {
    var sockets = new ArrayList<ServerSocket>();
    while (sockets.size() < count) {
      sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    }
    for (ServerSocket socket : sockets) {
      socket.close();
    }
    return sockets.stream().map(socket -> "127.0.0.1:" + socket.getLocalPort()).toList();
  }

  String bootstrap() {
    return bootstrap;
  }

  void start(int node) throws IOException {
    Path file = settings.get(node);
    var options = new ArrayList<>(JVM);
    options.add("-Djava.io.tmpdir=" + file.getParent());
    running.put(
        node,
        scratch.start(
            "broker", Jvm.of(options, KafkaNode.class, List.of(file.toString(), cluster))));
  }

  void kill(int node) {
    requireNonNull(running.remove(node)).kill();
  }

  /** Kafka promises nothing with two of three away, so the next must wait until this holds. */
  boolean areAllUp() throws IOException {
    boolean up = running.size() == COUNT;
    for (Child broker : running.values()) {
      broker.requireAlive();
      up &= broker.isReady();
    }
    return up;
  }
}
