package dev.laurel.benchmarks.rig;

import dev.laurel.ledger.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.UUID;

/** A PostgreSQL with its default settings, so that every commit waits for the disk. */
public final class Postgres implements AutoCloseable {
  private static final int TRIES = 600;

  public final String password = UUID.randomUUID().toString();
  public final String url;
  private final Child server;

  public Postgres(Scratch scratch) throws IOException, InterruptedException {
    Path folder = scratch.folder("postgres");
    // Under root the server runs as another user, who must be able to get there.
    Files.setPosixFilePermissions(
        Objects.requireNonNull(folder.getParent()), PosixFilePermissions.fromString("rwx--x--x"));
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=laurel";
    var command =
        new ProcessBuilder(
            Jvm.ROOT.resolve("connectors/ledger/scratch-postgres").toString(),
            folder.toString(),
            Integer.toString(port));
    server = scratch.start("postgres", authorize(command));
    for (int tries = 0; !answers(); tries++) {
      server.requireAlive();
      if (tries == TRIES) {
        throw server.failure("was not ready in time");
      }
      Thread.sleep(100);
    }
  }

  public ProcessBuilder authorize(ProcessBuilder command) {
    command.environment().put("PGPASSWORD", password);
    return command;
  }

  public Connection connect() throws SQLException {
    return Address.parse(url, password).connect();
  }

  private boolean answers() {
    try {
      connect().close();
      return true;
    } catch (SQLException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    server.kill();
  }
}
