package dev.laurel.rewards.delivery;

import static java.util.Objects.requireNonNull;

import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.ReversalSerde;
import dev.laurel.schemas.UnlockSerde;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Reads unlocks, notices and reversals, in whatever encoding the serdes know. */
public final class MessageDecoder {
  private final UnlockSerde unlocks = new UnlockSerde();
  private final NoticeSerde notices = new NoticeSerde();
  private final ReversalSerde reversals = new ReversalSerde();

  /** Takes Kafka settings, of which it reads those for a schema registry. */
  public MessageDecoder(Map<String, ?> settings) {
    unlocks.configure(settings, false);
    notices.configure(settings, false);
    reversals.configure(settings, false);
  }

  Object decode(RawMessage.Topic topic, byte @Nullable [] value) {
    return switch (topic) {
      case UNLOCKS -> unlocks.decode(requireNonNull(value));
      case NOTICES -> notices.decode(requireNonNull(value));
      case REVERSALS -> reversals.decode(requireNonNull(value));
    };
  }

  /** Returns the record, or null if the bytes are not at hand or are none of this topic's. */
  public @Nullable Object decodeIfReadable(RawMessage.Topic topic, byte @Nullable [] value) {
    try {
      return value == null ? null : decode(topic, value);
    } catch (SerializationException unreadable) {
      return null;
    }
  }
}
