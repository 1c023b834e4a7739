package dev.laurel.rewards;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/**
 * Runs transactions on connections that it keeps between them, and tells a database that is down
 * from a statement that is wrong. Threads may share one.
 */
public final class Database implements AutoCloseable {
  /** Such as {@code dataSource::getConnection}. */
  @FunctionalInterface
  public interface Connections {
    Connection open() throws SQLException;
  }

  // A lost connection, no disk or memory, a shutdown, a failing disk, and a demoted primary.
  private static final List<String> OUTAGES = List.of("08", "53", "57P", "58", "25006");
  private static final int CHECK_SECONDS = 5;

  /**
   * @param lax whether its commits return before they are on disk
   */
  private record Session(Connection connection, boolean lax) {}

  private final Connections connections;
  private final Queue<Session> idle = new ConcurrentLinkedQueue<>();

  public Database(Connections connections) {
    this.connections = connections;
  }

  /**
   * Commits the work or, if it throws, rolls it back.
   *
   * @throws UnavailableException if the database is out of reach. The work may have been committed
   */
  public void transact(Handler<Connection> work) throws Exception {
    Session session = borrow();
    Connection connection = session.connection();
    try {
      if (session.lax()) {
        // Otherwise a crash of the database could undo what Kafka has on record as paid.
        try (Statement statement = connection.createStatement()) {
          statement.execute("SET LOCAL synchronous_commit = on");
        }
      }
      work.handle(connection);
      connection.commit();
      idle.add(session);
    } catch (Exception failure) {
      if (rollBack(connection) && !isOutage(failure)) {
        idle.add(session);
        throw failure;
      }
      discard(connection);
      throw unavailable(failure);
    } catch (Error fatal) {
      discard(connection);
      throw fatal;
    }
  }

  private Session borrow() {
    Session session = idle.poll();
    if (session != null) {
      return session;
    }
    Connection connection = null;
    try {
      connection = connections.open();
      connection.setAutoCommit(false);
      return new Session(connection, isLax(connection));
    } catch (SQLException | RuntimeException failure) {
      if (connection != null) {
        discard(connection);
      }
      throw unavailable(failure);
    }
  }

  private static boolean isLax(Connection connection) throws SQLException {
    if (!"PostgreSQL".equals(connection.getMetaData().getDatabaseProductName())) {
      return false;
    }
    try (Statement statement = connection.createStatement();
        ResultSet setting = statement.executeQuery("SHOW synchronous_commit")) {
      boolean lax = setting.next() && "off".equals(setting.getString(1));
      connection.rollback();
      return lax;
    }
  }

  private static boolean isOutage(Exception failure) {
    return failure instanceof SQLException sql
        && sql.getSQLState() != null
        && OUTAGES.stream().anyMatch(sql.getSQLState()::startsWith);
  }

  private static UnavailableException unavailable(Exception cause) {
    return new UnavailableException("The database is unavailable: " + cause.getMessage(), cause);
  }

  /** Whether the connection is fit for more. */
  private static boolean rollBack(Connection connection) {
    try {
      connection.rollback();
      return connection.isValid(CHECK_SECONDS);
    } catch (SQLException broken) {
      return false;
    }
  }

  /** Some drivers commit on {@code close}. */
  private static void discard(Connection connection) {
    try (connection) {
      connection.rollback();
    } catch (SQLException broken) {
      LoggerFactory.getLogger(RewardConsumer.class).debug("A connection had broken.", broken);
    }
  }

  @Override
  public void close() {
    for (Session session = idle.poll(); session != null; session = idle.poll()) {
      discard(session.connection());
    }
  }
}
