package dev.laurel.benchmarks.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the log to the acknowledged events, the unlocks to a replay of it, and the ledger to those.
 */
final class Checker {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration FOR_THE_LEDGER = Duration.ofMinutes(2);

  private final Map<String, Long> faults = new LinkedHashMap<>();
  private final Map<String, String> published = new HashMap<>();
  private final Set<String> achievements = new TreeSet<>();
  private long coins;

  /** Each kind of fault, and how many were found. */
  Map<String, Long> faults() {
    return faults;
  }

  /** How many were earned by anyone. */
  int achievements() {
    return achievements.size();
  }

  int unlocks() {
    return published.size();
  }

  void checkEvents(BitSet acknowledged, Path export) throws IOException {
    var logged = new BitSet();
    long others = 0;
    try (MappingIterator<JsonNode> rows =
        JSON.readerFor(JsonNode.class).readValues(export.toFile())) {
      while (rows.hasNext()) {
        String id = rows.next().path("id").asText();
        int number = id.startsWith("e") ? Integer.parseInt(id.substring(1)) : -1;
        if (number < 0 || logged.get(number)) {
          others++;
        } else {
          logged.set(number);
        }
      }
    }
    faults.put(
        "acknowledged events lost",
        acknowledged.stream().filter(number -> !logged.get(number)).count());
    faults.put("resends or garbage admitted", others);
  }

  void checkUnlocks(Path committed, Path replayed) throws IOException {
    long doubled = 0;
    for (String line : Files.readAllLines(committed)) {
      JsonNode unlock = JSON.readTree(line);
      if (published.put(unlock.path("id").asText(), winner(unlock)) != null) {
        doubled++;
      } else {
        coins += unlock.path("reward").path("coins").asLong();
        achievements.add(unlock.path("achievement").asText());
      }
    }
    var unearned = new HashMap<>(published);
    var lost = new ArrayList<String>();
    var otherWinner = new ArrayList<String>();
    for (String line : Files.readAllLines(replayed)) {
      JsonNode unlock = JSON.readTree(line);
      String paid = unearned.remove(unlock.path("id").asText());
      if (!winner(unlock).equals(paid)) {
        (paid == null ? lost : otherWinner).add(winner(unlock));
      }
    }
    if (published.isEmpty()) {
      throw new BenchmarkException("Nothing was published, so nothing can be checked.");
    }
    faults.put("unlocks doubled", doubled);
    report("unlocks lost", lost);
    report("unlocks not earned", unearned.values());
    report("unlocks with another winner, place or cost", otherWinner);
  }

  private void report(String fault, Collection<String> found) {
    faults.put(fault, (long) found.size());
    found.stream().limit(5).forEach(one -> System.err.println(fault + ": " + one));
  }

  private static String winner(JsonNode unlock) {
    return Stream.of(
            "achievement", "tier", "occurrence", "scope", "owner", "player", "place", "cost")
        .map(field -> unlock.path(field).toString())
        .collect(Collectors.joining(" "));
  }

  void checkLedger(Postgres database) throws SQLException, InterruptedException {
    long deadline = System.nanoTime() + FOR_THE_LEDGER.toNanos();
    try (Connection connection = database.connect();
        Statement sql = connection.createStatement()) {
      while (number(sql, "SELECT count(*) FROM laurel.unlocks") < published.size()
          && System.nanoTime() < deadline) {
        Thread.sleep(200);
      }
      var differing = new HashSet<>(published.keySet());
      try (ResultSet rows = sql.executeQuery("SELECT id FROM laurel.unlocks")) {
        while (rows.next()) {
          if (!differing.remove(rows.getString(1))) {
            differing.add(rows.getString(1));
          }
        }
      }
      report("unlocks on which the ledger differs", differing);
      faults.put(
          "coins by which the balances differ",
          Math.abs(
              coins - number(sql, "SELECT sum(amount) FROM laurel.balances WHERE name = 'coins'")));
    }
  }

  private static long number(Statement sql, String query) throws SQLException {
    try (ResultSet row = sql.executeQuery(query)) {
      return row.next() ? row.getLong(1) : 0;
    }
  }
}
