package dev.laurel.cli;

import dev.laurel.broker.TestBroker;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.http.QueryServer;
import dev.laurel.http.access.Binding;
import dev.laurel.http.access.Keys;
import dev.laurel.server.InstanceServer;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.setup.PipelineSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A pipeline and its HTTP server on the test broker, wired as {@code run} wires them. */
public final class ServedInstance implements AutoCloseable {
  public static final int PARTITIONS = 6;

  private final InstanceServer serving;
  public final QueryServer http;
  public final Pipeline pipeline;

  public ServedInstance(Catalog catalog, Path state) {
    this(catalog, state, Binding.loopback(0));
  }

  public ServedInstance(Catalog catalog, Path state, Binding binding) {
    this(catalog, state, binding, Map.of());
  }

  public ServedInstance(Catalog catalog, Path state, Binding binding, Map<String, Object> streams) {
    var cluster = new HashMap<>(TestBroker.clientSettings());
    cluster.putAll(streams);
    serving = new InstanceServer(binding, System.err::println);
    http = serving.server();
    var settings = PipelineSettings.of(cluster, state);
    pipeline = serving.start(catalog, settings.withPartitions(PARTITIONS));
    setPatience(Duration.ofSeconds(30));
  }

  /** One that names another port than its own is as good as on another machine. */
  public ServedInstance(Catalog catalog, Path state, int namedPort) {
    this(catalog, state, naming(namedPort));
  }

  public static Binding naming(int namedPort) {
    return new Binding(
        InetAddress.getLoopbackAddress(),
        0,
        InetSocketAddress.createUnresolved(QueryServer.HOST, namedPort),
        Keys.NONE);
  }

  public void setPatience(Duration patience) {
    serving.setPatience(pipeline.stores(), patience);
  }

  public Cli ask(Object... arguments) {
    return Cli.run(Stream.concat(Stream.of(arguments), Stream.of("--url", http.url())).toArray());
  }

  @Override
  public void close() {
    pipeline.close();
    serving.close();
  }
}
