package dev.laurel.http.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.admin.Rejected;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A page of the newest rejects. Its cursor names the last one, so newer ones do not shift it. */
record RejectPage(List<Rejected> rejects, @Nullable String next) {
  /** How far back the pages go. */
  static final int REACH = 1_000;

  /** Empty if the cursor's reject is no longer among the newest. */
  static RejectPage of(List<Rejected> newest, @Nullable String cursor, int limit) {
    int from = 0;
    if (cursor != null) {
      int last = newest.stream().map(RejectPage::name).toList().lastIndexOf(cursor);
      from = last < 0 ? newest.size() : last + 1;
    }
    int to = Math.min(newest.size(), from + limit);
    return new RejectPage(
        newest.subList(from, to), to < newest.size() ? name(newest.get(to - 1)) : null);
  }

  private static String name(Rejected reject) {
    String identity = reject.partition() + " " + reject.offset() + " " + reject.detail();
    return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
  }
}
