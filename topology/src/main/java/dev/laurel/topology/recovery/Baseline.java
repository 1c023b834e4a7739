package dev.laurel.topology.recovery;

import dev.laurel.engine.stored.Stored;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.setup.KeyedRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What release 0.1.0 had made of a game by its {@link Upgrade}: the state of both stages, the
 * contributions between them, and the unlocks. Today's rules would not give those again, so a
 * {@link Recovery} starts from them. Each events partition holds its own part, in {@link
 * BaselineChunks}. This note in the commands topic says that all are whole, and its version makes
 * 0.1.0 refuse the game.
 *
 * @param token tells its chunks from those of an upgrade that was cut short
 * @param digests the SHA-256 of each partition's part; none if the log had lost its start
 * @param refold whether an {@link UpgradeRefold} is to follow
 */
record Baseline(
    @Stored("version") int version,
    @Stored("token") String token,
    @Stored("digests") List<String> digests,
    @Stored(value = "refold", optional = true) boolean refold) {
  static final int VERSION = 2;

  /** The first that was noted, since instances may upgrade a game at once. */
  static Optional<Baseline> of(Map<String, Object> cluster, Topics topics) {
    var all = new ArrayList<Baseline>();
    try (var notes = notes(cluster, topics)) {
      notes.read(all::add);
    }
    return all.stream().findFirst();
  }

  void store(Map<String, Object> cluster, Topics topics) {
    try (var notes = notes(cluster, topics)) {
      notes.append(this);
    }
  }

  static KeyedRecords<Baseline> notes(Map<String, Object> cluster, Topics topics) {
    return new KeyedRecords<>(cluster, topics, "laurel.baseline", Baseline.class);
  }
}
