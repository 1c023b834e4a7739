package dev.laurel.topology.setup;

import dev.laurel.engine.measure.CustomMeasure;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one instance runs.
 *
 * @param cluster Kafka client settings; Kafka Streams settings among them override Laurel's tuning
 * @param state a folder for this instance alone; what it holds can be rebuilt from the cluster
 * @param partitions null for what the game has, or 12 for a new game
 * @param retention of the events topic; null for what it has, or {@link #FOREVER} for a new game
 * @param plugins the custom measures, for loading the stored catalogs
 * @param queryAddress where the other instances send it queries; null if it takes none
 * @param output null for what the game has, or Avro for a new game
 */
public record PipelineSettings(
    Map<String, Object> cluster,
    Path state,
    @Nullable Integer partitions,
    @Nullable Duration retention,
    Duration commitInterval,
    int threads,
    Map<String, CustomMeasure> plugins,
    @Nullable InetSocketAddress queryAddress,
    @Nullable OutputEncoding output) {

  public static final Duration FOREVER = Duration.ofMillis(-1);
  public static final Duration COMMIT_INTERVAL = Duration.ofMillis(100);

  public static PipelineSettings of(Map<String, Object> cluster, Path state) {
    return new PipelineSettings(
        cluster, state, null, null, COMMIT_INTERVAL, 1, Map.of(), null, null);
  }

  public PipelineSettings withPartitions(int count) {
    return new PipelineSettings(
        cluster, state, count, retention, commitInterval, threads, plugins, queryAddress, output);
  }

  public PipelineSettings withRetention(Duration age) {
    return new PipelineSettings(
        cluster, state, partitions, age, commitInterval, threads, plugins, queryAddress, output);
  }

  public PipelineSettings withCommitInterval(Duration interval) {
    return new PipelineSettings(
        cluster, state, partitions, retention, interval, threads, plugins, queryAddress, output);
  }

  public PipelineSettings withPlugins(Map<String, CustomMeasure> measures) {
    return new PipelineSettings(
        cluster,
        state,
        partitions,
        retention,
        commitInterval,
        threads,
        measures,
        queryAddress,
        output);
  }

  public PipelineSettings withQueryAddress(InetSocketAddress address) {
    return new PipelineSettings(
        cluster, state, partitions, retention, commitInterval, threads, plugins, address, output);
  }

  public PipelineSettings withOutput(OutputEncoding format) {
    return new PipelineSettings(
        cluster,
        state,
        partitions,
        retention,
        commitInterval,
        threads,
        plugins,
        queryAddress,
        format);
  }
}
