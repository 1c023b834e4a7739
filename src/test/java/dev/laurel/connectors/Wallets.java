package dev.laurel.connectors;

import dev.laurel.rewards.On;
import dev.laurel.rewards.RewardConsumer;
import dev.laurel.schemas.Unlock;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;

/** A game's own reward service. It only adds, so anything handled twice or never shows. */
public final class Wallets {
  public static final String TABLE = "CREATE TABLE wallets (player text PRIMARY KEY, coins bigint)";

  private Wallets() {}

  /** Takes the broker, the game and the database's URL. */
  public static void main(String[] arguments) {
    RewardConsumer.builder(arguments[1], arguments[1] + "-wallets")
        .bootstrapServers(arguments[0])
        .kafkaSettings(Map.of("session.timeout.ms", 2_000, "transaction.timeout.ms", 3_000))
        .database(() -> Postgres.connect(arguments[2]))
        .concurrency(3)
        .subscribe(On.reward("coins").transact(Wallets::pay))
        .start();
  }

  public static void pay(Unlock unlock, Connection transaction) throws SQLException {
    try (PreparedStatement add =
        transaction.prepareStatement(
            "INSERT INTO wallets VALUES (?, ?) ON CONFLICT (player)"
                + " DO UPDATE SET coins = wallets.coins + excluded.coins")) {
      add.setString(1, unlock.getPlayer());
      add.setLong(2, (Long) unlock.getReward().get("coins"));
      add.executeUpdate();
    }
  }
}
