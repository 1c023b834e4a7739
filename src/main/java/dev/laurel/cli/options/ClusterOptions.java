package dev.laurel.cli.options;

import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;

import dev.laurel.admin.Reachability;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.engine.file.TextFile;
import dev.laurel.schemas.SchemaRegistry;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which Kafka cluster a command works on. */
public final class ClusterOptions {
  private static final String LOCAL = "localhost:9092";
  private static final int LARGEST_FILE = 1 << 20;

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "The Kafka cluster: one broker, or several with commas between.")
  private @Nullable String bootstrapServer;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "Kafka client properties, such as those for TLS and SASL.")
  private @Nullable Path commandConfig;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      defaultValue = "${env:LAUREL_SCHEMA_REGISTRY}",
      description = "A schema registry, to write and read its wire format; `none` to stop.")
  private @Nullable String schemaRegistry;

  /** Whether the user chose a cluster. */
  public boolean given() {
    return bootstrapServer != null || commandConfig != null;
  }

  /** The settings for every Kafka client of this command, once the cluster has answered to them. */
  public Map<String, Object> connect() throws IOException, InterruptedException {
    Map<String, Object> settings = settings();
    Reachability.check(settings);
    return settings;
  }

  Map<String, Object> settings() throws IOException {
    Properties file = commandConfig == null ? new Properties() : load(commandConfig);
    var settings = new HashMap<String, Object>(Map.of(BOOTSTRAP_SERVERS_CONFIG, LOCAL));
    file.stringPropertyNames().forEach(name -> settings.put(name, file.getProperty(name)));
    if (bootstrapServer != null) {
      settings.put(BOOTSTRAP_SERVERS_CONFIG, bootstrapServer);
    }
    return withRegistry(settings);
  }

  private static Properties load(Path file) throws IOException {
    var properties = new Properties();
    try {
      properties.load(new StringReader(TextFile.read(file, LARGEST_FILE, "Kafka's properties")));
    } catch (IllegalArgumentException badEscape) {
      throw Failure.usage(file + ": write each backslash twice, or use / in paths.");
    }
    return properties;
  }

  /** These settings with the registry that the user chose, if any. */
  public Map<String, Object> withRegistry(Map<String, Object> kafka) {
    var settings = new HashMap<>(kafka);
    if (schemaRegistry != null && !schemaRegistry.isEmpty()) {
      settings.put(SchemaRegistry.URL, schemaRegistry);
    }
    try {
      SchemaRegistry.in(settings);
    } catch (ConfigException malformed) {
      throw Failure.usage(String.valueOf(malformed.getMessage()));
    }
    return Map.copyOf(settings);
  }
}
