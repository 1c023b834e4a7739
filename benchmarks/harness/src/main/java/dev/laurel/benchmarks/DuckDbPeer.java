package dev.laurel.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs the statement in a file, on all cores, which is DuckDB's default. */
public final class DuckDbPeer {
  private DuckDbPeer() {}

  public static void main(String[] args) throws IOException, SQLException {
    run(Files.readString(Path.of(args[0])));
  }

  static void run(String sql) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
