package dev.laurel.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Brings the schema {@code laurel} up to this version. A released migration never changes. */
final class Migrations {
  static final int LATEST = 2;
  // "laurel" in ASCII. Instances that start together take turns under it.
  private static final long LOCK = 0x6c617572656cL;

  private Migrations() {}

  /** Runs in the caller's transaction. A schema that is up to date needs no right to create. */
  static void apply(Connection connection) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      // Each statement must see what the instance that had the lock before has made.
      sql.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
      if (!value(sql, "SHOW server_encoding").equals("UTF8")) {
        throw new SQLException("it must be created with ENCODING 'UTF8' to hold every player's id");
      }
      sql.execute("SELECT pg_advisory_xact_lock(" + LOCK + ")");
      if (value(sql, "SELECT count(*) FROM pg_namespace WHERE nspname = 'laurel'").equals("0")) {
        sql.execute("CREATE SCHEMA laurel");
      }
      if (value(
              sql,
              "SELECT count(*) FROM pg_tables WHERE schemaname = 'laurel' AND tablename = 'migrations'")
          .equals("0")) {
        sql.execute(
            "CREATE TABLE laurel.migrations"
                + " (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())");
      }
      int applied =
          Integer.parseInt(value(sql, "SELECT coalesce(max(version), 0) FROM laurel.migrations"));
      if (applied > LATEST) {
        throw new SQLException(
            "it is at version %d, and this Laurel knows only %d. Upgrade Laurel"
                .formatted(applied, LATEST));
      }
      for (int version = applied + 1; version <= LATEST; version++) {
        sql.execute(script("migration-" + version + ".sql"));
        sql.execute("INSERT INTO laurel.migrations (version) VALUES (" + version + ")");
      }
    }
  }

  /** The first cell of a query's answer. */
  static String value(Statement sql, String query) throws SQLException {
    try (ResultSet rows = sql.executeQuery(query)) {
      if (!rows.next()) {
        throw new SQLException("`" + query + "` found nothing");
      }
      return rows.getString(1);
    }
  }

  static String script(String name) {
    try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
