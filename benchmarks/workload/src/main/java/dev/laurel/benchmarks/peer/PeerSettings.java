package dev.laurel.benchmarks.peer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the harness tells a peer, on its command line.
 *
 * @param group the consumer group whose committed offsets the harness times
 */
public record PeerSettings(
    String bootstrap,
    String game,
    String group,
    long seed,
    long commitMillis,
    int threads,
    String folder) {
  private static final String OVERRIDE = "peer.";

  public static PeerSettings parse(String[] args) {
    return new PeerSettings(
        args[0],
        args[1],
        args[2],
        Long.parseLong(args[3]),
        Long.parseLong(args[4]),
        Integer.parseInt(args[5]),
        args[6]);
  }

  public List<String> arguments() {
    return List.of(
        bootstrap,
        game,
        group,
        Long.toString(seed),
        Long.toString(commitMillis),
        Integer.toString(threads),
        folder);
  }

  /** These settings, with any given as {@code -Dpeer.NAME=VALUE} on top, to try other tuning. */
  public static Map<String, String> overridden(Map<String, String> settings) {
    var all = new HashMap<>(settings);
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(OVERRIDE)) {
        all.put(name.substring(OVERRIDE.length()), System.getProperty(name));
      }
    }
    return all;
  }
}
