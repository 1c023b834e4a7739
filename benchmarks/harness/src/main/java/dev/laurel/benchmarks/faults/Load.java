package dev.laurel.benchmarks.faults;

import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A game's servers: events at a steady rate, some sent again and some to the wrong partition. */
final class Load implements AutoCloseable {
  private static final int PLAYERS = 20_000;
  private static final int MATCH_EVENTS = 300;
  private static final int MATCH_PLAYERS = 40;
  private static final int IMPORT_EVENTS = 5_000;
  private static final long DAY = Duration.ofDays(1).toMillis();

  private final String topic;
  private final KafkaProducer<String, String> producer;
  private final Random random;
  private final BitSet acknowledged = new BitSet();
  private final int events;
  private int imported;

  Load(String bootstrap, Topics topics, long seed, int events) {
    this.events = events;
    topic = topics.events();
    random = new Random(seed);
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            bootstrap,
            "linger.ms",
            20,
            "batch.size",
            1 << 17,
            "compression.type",
            "lz4",
            "max.block.ms",
            300_000);
    producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  /** Returns once Kafka has answered for every event. */
  void send(Duration over) {
    var recent = new ArrayList<ProducerRecord<String, String>>();
    long start = System.nanoTime();
    for (int number = 0; number < events && !Thread.currentThread().isInterrupted(); number++) {
      if (number % 100 == 0) {
        LockSupport.parkNanos(
            start + (long) (over.toNanos() * (double) number / events) - System.nanoTime());
      }
      long late = random.nextInt(100) == 0 ? random.nextInt(600_000) : 0;
      String player = player(number, random);
      var record =
          new ProducerRecord<>(
              topic,
              random.nextInt(100) == 0 ? null : player,
              json(number, player, System.currentTimeMillis() - late, random));
      send(record, number);
      if (number % 50 == 0) {
        recent.add(record);
        send(recent.get(random.nextInt(recent.size())), -1);
      }
    }
    producer.flush();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An event that fails may or may not count.
  private void send(ProducerRecord<String, String> record, int number) {
    producer.send(
        record,
        (stored, failure) -> {
          if (failure == null && number >= 0) {
            acknowledge(number, number + 1);
          }
        });
  }

  /** What no game would send: none of it may count, or stop anything. */
  void sendGarbage(Random dice) {
    for (int i = 0; i < 100; i++) {
      String whole =
          json(i, "p0", System.currentTimeMillis(), dice).replace("\"id\":\"e", "\"id\":\"garbage");
      Stream.of(
              whole.substring(0, dice.nextInt(whole.length())),
              whole.replaceFirst(
                  "\"type\":\"\\w+\"",
                  "\"type\":\"laurel.pointer\",\"sequence\":1,\"token\":\"guess\""),
              whole.replaceFirst("\"type\":\"\\w+\"", "\"type\":\"unlock\""),
              whole.replaceFirst("\"time\":\\d", "\"time\":9"),
              "[".repeat(dice.nextInt(5_000)))
          .forEach(value -> send(new ProducerRecord<>(topic, "k" + dice.nextInt(), value), -1));
    }
  }

  /** Writes some days of history, in no order. Call {@link #imported} once it has been sent. */
  void writeHistory(Path file, Random dice) throws IOException {
    var lines = new ArrayList<String>();
    for (int number = events + imported; lines.size() < IMPORT_EVENTS; number++) {
      lines.add(
          json(
              number,
              player(number, dice),
              System.currentTimeMillis() - dice.nextLong(5 * DAY),
              dice));
    }
    Files.write(file, lines);
  }

  void imported() {
    acknowledge(events + imported, events + imported + IMPORT_EVENTS);
    imported += IMPORT_EVENTS;
  }

  private synchronized void acknowledge(int from, int to) {
    acknowledged.set(from, to);
  }

  /** By the number in each one's id. */
  synchronized BitSet acknowledged() {
    return (BitSet) acknowledged.clone();
  }

  private static String player(int number, Random dice) {
    return "p" + (number / MATCH_EVENTS * 7919L + dice.nextInt(MATCH_PLAYERS)) % PLAYERS;
  }

  private static String json(int number, String player, long time, Random dice) {
    int kind = dice.nextInt(100);
    String type =
        number % MATCH_EVENTS == MATCH_EVENTS - 1
            ? "ended"
            : kind < 80 ? "kill" : kind < 90 ? "died" : kind < 96 ? "built" : "claimed";
    int tile = dice.nextInt(20);
    String attributes =
        type.equals("built")
            ? "\"tile\":\"t" + tile + "\",\"borders\":[\"t" + (tile + 1) + "\"]"
            : "\"match\":\"m"
                + number / MATCH_EVENTS
                + "\",\"team\":\"g"
                + tile
                + "\",\"victim\":\""
                + player(number, dice)
                + "\",\"weapon\":\"w"
                + dice.nextInt(12)
                + "\",\"damage\":"
                + dice.nextInt(100);
    return "{\"id\":\"e"
        + number
        + "\",\"player\":\""
        + player
        + "\",\"type\":\""
        + type
        + "\",\"time\":"
        + time
        + ","
        + attributes
        + "}";
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
