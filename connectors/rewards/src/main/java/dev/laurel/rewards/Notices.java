package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** A notice has no id of its own, and a consumer that deduplicates needs one. */
public final class Notices {
  private Notices() {}

  /** Returns an id that is the same at each reading and in every release, and is no unlock's. */
  public static String id(Notice notice) {
    String identity =
        String.join(
            "|",
            notice.getGame(),
            notice.getKind().name(),
            Long.toString(notice.getSequence()),
            Long.toString(notice.getTime().toEpochMilli()),
            notice.getPlayer());
    return "notice-" + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
  }
}
