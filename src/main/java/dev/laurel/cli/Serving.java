package dev.laurel.cli;

import dev.laurel.http.Later;
import dev.laurel.http.LoopbackPeers;
import dev.laurel.http.OpenApi;
import dev.laurel.http.QueryServer;
import dev.laurel.http.SameOrigin;
import dev.laurel.http.read.ReadRoutes;
import dev.laurel.topology.CommittedStores;
import dev.laurel.topology.Pipeline;
import dev.laurel.topology.query.Gathering;
import dev.laurel.topology.query.LocalAnswers;
import dev.laurel.topology.query.Queries;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** An instance's HTTP server with all its routes, and their wiring to its pipeline. */
public final class Serving implements AutoCloseable {
  private final Later<LocalAnswers> local = new Later<>();
  private final Later<Queries> queries = new Later<>();
  private final LoopbackPeers peers = new LoopbackPeers(local);
  private final Later<Map<String, Object>> kafka = new Later<>();
  private final ReadRoutes reads;
  private final QueryServer server;

  /**
   * Takes the port, which the pipeline must name to the other instances. What needs the pipeline is
   * answered with 503 until {@link #serve}.
   *
   * @param port 0 for any that is free
   * @param remarks takes the lines that an operator should see
   */
  public Serving(int port, Consumer<String> remarks) {
    reads = new ReadRoutes(queries, kafka, remarks);
    server =
        QueryServer.open(
            QueryServer.HOST, port, new SameOrigin(), remarks, new OpenApi(), peers, reads);
  }

  /**
   * Answers from this pipeline from now on.
   *
   * @param cluster the pipeline's Kafka client settings
   */
  public void serve(Pipeline pipeline, Map<String, Object> cluster) {
    kafka.set(cluster);
    local.set(new LocalAnswers(pipeline.stores()));
    setPatience(pipeline.stores(), Gathering.PATIENCE);
  }

  /** Says how long a query goes on trying for a partition that does not answer. */
  void setPatience(CommittedStores stores, Duration patience) {
    queries.set(new Queries(stores, new Gathering(stores, local.get(), peers, patience)));
  }

  public QueryServer server() {
    return server;
  }

  @Override
  public void close() {
    reads.close();
    server.close();
  }
}
