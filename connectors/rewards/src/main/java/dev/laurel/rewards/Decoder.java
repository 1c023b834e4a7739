package dev.laurel.rewards;

import dev.laurel.schemas.NoticeSerde;
import dev.laurel.schemas.UnlockSerde;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Reads unlocks and notices, in whatever encoding the serdes know. */
final class Decoder {
  private final UnlockSerde unlocks = new UnlockSerde();
  private final NoticeSerde notices = new NoticeSerde();

  Decoder(Map<String, ?> settings) {
    unlocks.configure(settings, false);
    notices.configure(settings, false);
  }

  Object decode(boolean notice, byte[] value) {
    return notice ? notices.decode(value) : unlocks.decode(value);
  }

  @Nullable Object decodeIfReadable(boolean notice, byte[] value) {
    try {
      return decode(notice, value);
    } catch (SerializationException unreadable) {
      return null;
    }
  }
}
