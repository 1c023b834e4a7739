package dev.laurel.cli.operate;

import dev.laurel.broker.EmbeddedBroker;
import dev.laurel.broker.ScratchFolder;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.client.LaurelClient;
import dev.laurel.demo.Arena;
import dev.laurel.demo.Crowd;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.http.access.Binding;
import dev.laurel.server.InstanceServer;
import dev.laurel.topology.Pipeline;
import java.io.IOException;
import java.time.Duration;

/** {@code laurel demo --serve}: the arena goes on being played, and is watched in the console. */
record ServedDemo(Terminal terminal, Crowd crowd) {
  // With several matches at once, each lasts long enough for its standings to be watched.
  private static final Duration PACE = Duration.ofMillis(40);

  /** Returns once stopped. */
  void run(Binding binding) throws IOException, InterruptedException {
    Catalog catalog = Arena.catalog();
    try (var http = new InstanceServer(binding, terminal::say);
        var scratch = ScratchFolder.create("laurel-demo");
        var broker = EmbeddedBroker.start(scratch.path().resolve("kafka"), 0);
        Pipeline pipeline = http.start(catalog, DemoCommand.settings(broker, scratch));
        var laurel =
            LaurelClient.builder(catalog.game()).kafkaSettings(broker.clientSettings()).connect()) {
      while (!pipeline.isReady()) {
        if (isStopped(pipeline)) {
          return;
        }
      }
      terminal.result("The console is at " + http.server().url() + "/");
      terminal.say("The arena is being played. Ctrl-C stops it, and leaves nothing behind.");
      while (!isStopped(pipeline)) {
        if (crowd.hasNext()) {
          Arena.Fact fact = crowd.next();
          laurel.send(fact.player(), fact.type(), fact.attributes()).join();
        }
      }
    }
  }

  private boolean isStopped(Pipeline pipeline) throws InterruptedException {
    pipeline.check();
    return terminal.stopSignal().await(PACE);
  }
}
