package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** A notice has no id of its own, and a consumer that deduplicates needs one. */
public final class Notices {
  private Notices() {}

  /** The same for each reading of a notice, and never that of an unlock. It may never change. */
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
