package dev.laurel.rewards;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;

/** The ids that a group has paid, in the game's own database. It uses only standard SQL. */
final class PaidIds implements AutoCloseable {
  static final String CREATE =
      "CREATE TABLE laurel_paid (consumer VARCHAR(100) NOT NULL, id VARCHAR(100) NOT NULL,"
          + " PRIMARY KEY (consumer, id))";
  private static final String INSERT = "INSERT INTO laurel_paid (consumer, id) VALUES (?, ?)";
  private static final String SELECT = "SELECT id FROM laurel_paid WHERE consumer = ? AND id = ?";
  private static final Set<String> ENDS_TRANSACTION = Set.of("commit", "rollback", "setAutoCommit");

  private final JdbcTransactions database;
  private final String group;
  private boolean tableExists;

  PaidIds(JdbcTransactions database, String group) {
    this.database = database;
    this.group = group;
  }

  /** Does the work in one transaction with the id, unless that id is on record. */
  void once(String id, Handler<Connection> work) throws Exception {
    requireTable();
    database.transact(
        connection -> {
          if (claim(connection, id)) {
            work.handle(guarded(connection));
            // After an error that a handler caught, PostgreSQL's commit silently rolls back.
            if (!isPaid(connection, id)) {
              throw new SQLException("A handler rolled the transaction back.");
            }
          }
        });
  }

  /** The insert waits for any other consumer that is paying the same unlock. */
  private boolean claim(Connection connection, String id) throws SQLException {
    try (PreparedStatement insert = prepare(connection, INSERT, id)) {
      insert.executeUpdate();
      return true;
    } catch (SQLException refused) {
      try {
        connection.rollback();
        if (isPaid(connection, id)) {
          return false;
        }
      } catch (SQLException alsoRefused) {
        refused.addSuppressed(alsoRefused);
      }
      throw new UnavailableException("Cannot write laurel_paid: " + refused.getMessage(), refused);
    }
  }

  private boolean isPaid(Connection connection, String id) throws SQLException {
    try (PreparedStatement select = prepare(connection, SELECT, id);
        ResultSet rows = select.executeQuery()) {
      return rows.next();
    }
  }

  private PreparedStatement prepare(Connection connection, String sql, String id)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setString(1, group);
    statement.setString(2, id);
    return statement;
  }

  private synchronized void requireTable() throws Exception {
    if (tableExists) {
      return;
    }
    try {
      database.transact(connection -> isPaid(connection, ""));
    } catch (SQLException missing) {
      createTable();
    }
    tableExists = true;
  }

  private void createTable() throws Exception {
    try {
      database.transact(
          connection -> {
            try (PreparedStatement create = connection.prepareStatement(CREATE)) {
              create.execute();
            }
          });
    } catch (SQLException refused) {
      throw new UnavailableException(
          "Cannot read or create laurel_paid (%s). Run `%s`, and allow SELECT and INSERT on it."
              .formatted(refused.getMessage(), CREATE),
          refused);
    }
  }

  /** Stops a handler from committing. If it then failed, the unlock would count as paid in full. */
  private static Connection guarded(Connection connection) {
    InvocationHandler guard =
        (proxy, method, arguments) -> {
          if (method.getName().equals("close")) {
            return null;
          }
          boolean toSavepoint = method.getName().equals("rollback") && arguments != null;
          if (ENDS_TRANSACTION.contains(method.getName()) && !toSavepoint) {
            throw new SQLException(
                "A handler must not call %s: return to commit, or throw to roll back."
                    .formatted(method.getName()));
          }
          try {
            return method.invoke(connection, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    return (Connection)
        Proxy.newProxyInstance(
            PaidIds.class.getClassLoader(), new Class<?>[] {Connection.class}, guard);
  }

  @Override
  public void close() {
    database.close();
  }
}
