package dev.laurel.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A DuckDB in memory that finds its files in one folder, and fetches no extension. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection;

  public DuckDb(Path folder) throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
    run(
        """
        SET autoinstall_known_extensions = false;
        SET threads = 1;
        SET TimeZone = 'Asia/Tokyo';
        SET file_search_path = '%s'
        """
            .formatted(folder));
  }

  /** The rows, each with spaces between its values. */
  public List<String> run(String sql) throws SQLException {
    var rows = new ArrayList<String>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          var row = new StringJoiner(" ");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
