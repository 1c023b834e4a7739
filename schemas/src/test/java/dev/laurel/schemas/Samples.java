package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One record of each kind, with every field set. The golden files hold their bytes. */
final class Samples {
  private static final Instant TIME = Instant.parse("2027-01-03T10:00:00.250Z");

  private Samples() {}

  static Event event() {
    var attributes = new TreeMap<String, Object>();
    attributes.put("amount", -3L);
    attributes.put("gone", null);
    attributes.put("item", "bañana 🍌");
    attributes.put("mixed", Arrays.asList(null, true, 1L, 0.5, "x"));
    attributes.put("ripe", true);
    attributes.put("weight", 0.12);
    return new Event("e17", "ann", "delivered", TIME, attributes);
  }

  static Unlock unlock() {
    return new Unlock(
        "9f2c",
        7L,
        "zoo",
        "ann",
        "keepers",
        "monkey-business",
        2,
        List.of("m1", "2027-01-03"),
        3L,
        TIME,
        "e17",
        10L,
        5L,
        new TreeMap<>(Map.of("coins", 100L, "items", List.of("hat"))),
        List.of("animals"),
        1,
        8L,
        Map.of("weight", 0.12),
        Source.BACKFILL);
  }

  static Reversal reversal() {
    return Reversals.takeBack(unlock(), TIME.plusSeconds(60), 12);
  }

  static Notice notice() {
    return new Notice(
        NoticeKind.REFUSED,
        8L,
        "zoo",
        "ann",
        "keepers",
        "monkey-business",
        2,
        List.of("m1"),
        TIME,
        "e17",
        7.5,
        10L,
        75,
        Refusal.POOL_EMPTY,
        14L);
  }

  static Reject reject() {
    byte[] value = "{\"id\": \"e17\"}".getBytes(UTF_8);
    return new Reject(
        RejectReason.BROKEN_ENVELOPE,
        "`time` is missing.",
        false,
        "ann",
        "e17",
        "delivered",
        11,
        5_000_000_000L,
        TIME,
        RejectSerde.original(value),
        value.length);
  }
}
