package dev.laurel.benchmarks.rig;

import dev.laurel.broker.EmbeddedBroker;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Serves Kafka from the folder named, on a free loopback port, until standard input ends. */
public final class BrokerProcess {
  static final String READY = "ready ";

  private BrokerProcess() {}

  public static void main(String[] args) throws IOException {
    try (var broker = EmbeddedBroker.start(Path.of(args[0]), 0)) {
      System.out.println(READY + broker.bootstrapServers());
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
