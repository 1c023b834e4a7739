package dev.laurel.cli;

import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.http.QueryServer;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.PipelineSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** A pipeline and its HTTP server on the test broker, wired as {@code run} wires them. */
final class ServedInstance implements AutoCloseable {
  static final int PARTITIONS = 6;

  private final Serving serving = new Serving(0, System.err::println);
  final QueryServer http = serving.server();
  final Pipeline pipeline;

  ServedInstance(Catalog catalog, Path state) {
    this(catalog, state, null);
  }

  /** One that names another port than its own is as good as on another machine. */
  ServedInstance(Catalog catalog, Path state, Integer namedPort) {
    var settings =
        PipelineSettings.of(TestBroker.clientSettings(), state)
            .withPartitions(PARTITIONS)
            .withQueryPort(namedPort == null ? http.port() : namedPort);
    pipeline = Pipeline.start(catalog, settings, System.err::println);
    serving.serve(pipeline, settings.cluster());
    setPatience(Duration.ofSeconds(30));
  }

  void setPatience(Duration patience) {
    serving.setPatience(pipeline.stores(), patience);
  }

  Cli ask(Object... arguments) {
    return Cli.run(Stream.concat(Stream.of(arguments), Stream.of("--url", http.url())).toArray());
  }

  @Override
  public void close() {
    pipeline.close();
    serving.close();
  }
}
