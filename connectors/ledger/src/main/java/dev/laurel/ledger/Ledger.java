package dev.laurel.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laurel.rewards.BatchEntry;
import dev.laurel.rewards.JdbcTransactions;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.rewards.StopException;
import dev.laurel.rewards.UnavailableException;
import dev.laurel.schemas.RecordSerde;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.ReversalKind;
import dev.laurel.schemas.Unlock;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Unlocks and their reward lines in PostgreSQL. An unlock's id is its key, so each counts once. */
public final class Ledger implements AutoCloseable {
  private static final int LARGEST_BATCH = 2_000;
  private static final String RECORD = Migrations.script("record.sql");
  private static final String TAKE_BACK = Migrations.script("take-back.sql");
  private static final String WITHDRAW = Migrations.script("withdraw.sql");
  private static final String ERASE = Migrations.script("erase.sql");
  // Two instances that booked an unlock and its take-back at once would each miss the other's row.
  // Other batches share the lock. Its key is "ledger" in ASCII.
  private static final String LOCK =
      "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock%s("
          + 0x6c6564676572L
          + ")";
  private static final String NUL = "\\u0000";
  private static final String NUL_SYMBOL = "␀";
  // An escaped backslash is matched too, so that what follows it is not taken for an escape.
  private static final Pattern UNSTORABLE = Pattern.compile("\\\\\\\\|\\\\u0000|" + NUL_SYMBOL);
  // A missing table or right is not the fault of any unlock.
  private static final Pattern WRONG_SET_UP = Pattern.compile("(42|3F).*");

  private final JdbcTransactions database;
  private final String group;

  private Ledger(JdbcTransactions database, String group) {
    this.database = database;
    this.group = group;
  }

  /**
   * Connects, and creates or upgrades the schema {@code laurel}.
   *
   * @throws StopException if it cannot
   */
  public static Ledger open(Address address) {
    try (Connection connection = address.connect();
        Statement sql = connection.createStatement()) {
      connection.setAutoCommit(false);
      Migrations.apply(connection);
      String id = Migrations.value(sql, "SELECT id FROM laurel.ledger");
      sql.execute("SET LOCAL synchronous_commit = local");
      connection.commit();
      return new Ledger(new JdbcTransactions(address::connect), "ledger-" + id);
    } catch (SQLException failure) {
      String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
      throw new StopException(
          "Cannot use the database at %s: %s.".formatted(address, reason.replaceFirst("\\.$", "")));
    }
  }

  /** The default consumer group. Each database has its own, so a new one gets every unlock. */
  public String group() {
    return group;
  }

  /** Starts the consumer with this ledger as its only handler. */
  public RewardConsumer consume(RewardConsumerBuilder consumer) {
    return consumer.startBatchesWithReversals(LARGEST_BATCH, this::book);
  }

  /** Adds the unlocks that the ledger does not have yet, in one transaction. */
  public void record(List<Unlock> unlocks) throws Exception {
    book(unlocks.stream().map(unlock -> new BatchEntry(unlock, null, 0)).toList());
  }

  /**
   * Kind by kind, which comes to the same as one by one: each entry names the rows that it changes.
   */
  private void book(List<BatchEntry> entries) throws Exception {
    String unlocks = json(entries, null);
    String takeBacks = json(entries, ReversalKind.TAKE_BACK);
    String erases = json(entries, ReversalKind.ERASE);
    try {
      database.transact(
          connection -> {
            try (Statement sql = connection.createStatement()) {
              sql.execute(LOCK.formatted(takeBacks.equals("[]") ? "_shared" : ""));
            }
            run(connection, RECORD, unlocks);
            run(connection, TAKE_BACK, takeBacks);
            withdraw(connection, entries);
            run(connection, ERASE, erases);
          });
    } catch (SQLException failure) {
      if (WRONG_SET_UP.matcher(String.valueOf(failure.getSQLState())).matches()) {
        throw new UnavailableException("Cannot write the ledger: " + failure.getMessage(), failure);
      }
      throw failure;
    }
  }

  private static void withdraw(Connection connection, List<BatchEntry> entries)
      throws SQLException {
    var ids = new ArrayList<String>(entries.size());
    for (BatchEntry entry : entries) {
      Unlock unlock = entry.reversal() == null ? entry.unlock() : entry.reversal().getUnlock();
      if (unlock != null) {
        ids.add(unlock.getId());
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(WITHDRAW)) {
      statement.setArray(1, connection.createArrayOf("text", ids.toArray()));
      statement.executeUpdate();
    }
  }

  private static void run(Connection connection, String sql, String json) throws SQLException {
    if (!json.equals("[]")) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        statement.setString(1, json);
        statement.executeUpdate();
      }
    }
  }

  /** An array of the reversals of one kind or, for null, of the unlocks, each with its life. */
  private static String json(List<BatchEntry> entries, @Nullable ReversalKind kind) {
    var array = new ByteArrayOutputStream();
    array.write('[');
    for (BatchEntry entry : entries) {
      Reversal reversal = entry.reversal();
      if (kind == (reversal == null ? null : reversal.getKind())) {
        byte[] object =
            RecordSerde.toJson(reversal == null ? requireNonNull(entry.unlock()) : reversal);
        array.writeBytes(
            ((array.size() > 1 ? "," : "") + "{\"life\":" + entry.life() + ",").getBytes(UTF_8));
        array.write(object, 1, object.length - 1);
      }
    }
    array.write(']');
    return storable(array.toString(UTF_8));
  }

  /** Escapes U+0000, which PostgreSQL cannot store, so that different texts stay different. */
  static String storable(String json) {
    if (!json.contains(NUL) && !json.contains(NUL_SYMBOL)) {
      return json;
    }
    return UNSTORABLE
        .matcher(json)
        .replaceAll(
            found ->
                switch (found.group()) {
                  case NUL -> NUL_SYMBOL + "0";
                  case NUL_SYMBOL -> NUL_SYMBOL + NUL_SYMBOL;
                  default -> Matcher.quoteReplacement(found.group());
                });
  }

  @Override
  public void close() {
    database.close();
  }
}
