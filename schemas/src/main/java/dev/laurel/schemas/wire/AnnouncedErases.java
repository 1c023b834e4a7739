package dev.laurel.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The erases in a reversals topic, as far as it has been read. Threads may share one. */
public final class AnnouncedErases {
  private final Map<String, Integer> latest = new ConcurrentHashMap<>();

  /** Takes a record of that topic, and returns the player whose erase it announces, if any. */
  public @Nullable String accept(ConsumerRecord<byte[], byte[]> record) {
    if (record.key() == null || !EraseHeader.announces(record.headers())) {
      return null;
    }
    var player = new String(record.key(), UTF_8);
    latest.merge(player, EraseHeader.in(record.headers()), Math::max);
    return player;
  }

  /** The command that last erased the player, or 0. */
  public int erasedAt(String player) {
    return latest.getOrDefault(player, 0);
  }

  /** Whether the player in this record's key has been erased since it was published. */
  public boolean cover(ConsumerRecord<byte[], byte[]> record) {
    return !latest.isEmpty()
        && record.key() != null
        && EraseHeader.in(record.headers()) < erasedAt(new String(record.key(), UTF_8));
  }
}
