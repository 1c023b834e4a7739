package dev.laurel.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.rewards.JdbcTransactions;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.rewards.RewardConsumerBuilder;
import dev.laurel.rewards.StopException;
import dev.laurel.rewards.UnavailableException;
import dev.laurel.schemas.Unlock;
import dev.laurel.schemas.UnlockSerde;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Unlocks and their reward lines in PostgreSQL. An unlock's id is its key, so each counts once. */
public final class Ledger implements AutoCloseable {
  private static final int LARGEST_BATCH = 2_000;
  private static final String RECORD = Migrations.script("record.sql");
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
    return consumer.startBatches(LARGEST_BATCH, this::record);
  }

  /** Adds the unlocks that the ledger does not have yet, in one transaction. */
  public void record(List<Unlock> unlocks) throws Exception {
    String json = json(unlocks);
    try {
      database.transact(
          connection -> {
            try (PreparedStatement insert = connection.prepareStatement(RECORD)) {
              insert.setString(1, json);
              insert.executeUpdate();
            }
          });
    } catch (SQLException failure) {
      if (WRONG_SET_UP.matcher(String.valueOf(failure.getSQLState())).matches()) {
        throw new UnavailableException("Cannot write the ledger: " + failure.getMessage(), failure);
      }
      throw failure;
    }
  }

  private static String json(List<Unlock> unlocks) {
    var array = new ByteArrayOutputStream(512 * unlocks.size());
    array.write('[');
    for (Unlock unlock : unlocks) {
      if (array.size() > 1) {
        array.write(',');
      }
      array.writeBytes(UnlockSerde.toJson(unlock));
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
