package dev.laurel.limits;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogException;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A random catalog whose rules multiply what they are given, and events that are as large as
 * allowed.
 */
final class WildGame {
  private static final String TOP =
      """
      game: g
      events: {e: {n: int, text: string, word: string, texts: [string], more: [string]}, end: {word: string}}
      constants: {TABLE: {%s}}
      achievements:
      """
          .formatted(Edge.list(2_000, i -> "k" + i + ": " + i));

  private static final List<String> CONDITIONS =
      List.of(
          "n > 0",
          "texts.all(a, a in texts)",
          "texts.all(a, more.all(b, a + b != ''))",
          "!texts.exists(a, int(a + 'x') > 0) || n > 0",
          "texts.all(a, size(text + a) > 0)",
          "texts.all(a, size(texts) > 0)",
          "texts.all(a, a in TABLE || n > 0)",
          "!text.matches('(a|語){400}b')",
          "!text.contains(word + 'b')",
          "!word.matches(text) || n > 0",
          "texts.map(a, more) != texts.map(a, texts)");

  private static final List<String> MEASURES =
      List.of(
          "sum: n",
          "sum: n",
          "sum: 'size(texts.filter(a, a != word))'",
          "distinct: texts",
          "distinct: texts, within: 1s",
          "distinct: 'texts.map(a, a + word)'",
          "distinct: text",
          "by: text, max: n",
          "by: word, distinct: more",
          "by: word, each: 'texts.exists(a, a == key)'",
          "connected: {node: word, links: texts}",
          "connected: {node: text, links: more}",
          "streak: day, by: word");

  private static final List<String> SCOPES =
      List.of(
          "", "", "per: texts", "per: [texts, more]", "per: [more, word]", "per: more, expire: 1s");

  private static final List<String> HOLDERS =
      List.of(
          "",
          "",
          "",
          "for: texts",
          "for: more",
          "owner: texts",
          "owner: more, share: true",
          "ordered: true");

  private static final List<String> EARNINGS =
      List.of(
          "",
          "target: 1000000",
          "repeat: always",
          "repeat: always",
          "repeat: each",
          "repeat: each, target: 2",
          "tiers: [" + Edge.list(1_000, i -> Integer.toString(i + 1)) + "]",
          "repeat: each, relock: e",
          "repeat: each, first: 3",
          "rank: {close: e, places: 3}");

  private static final List<String> PAYLOADS =
      List.of(
          "",
          "capture: {text: text}",
          "capture: {texts: texts, more: more}",
          "capture: {n: 'size(texts.filter(a, a in more))'}",
          "reward: {note: " + "r".repeat(90_000) + "}",
          "tags: [" + Edge.list(3_000, i -> "t" + i) + "]");

  private static final List<String> ON_UNLOCKS =
      List.of(
          "sum: points, repeat: always",
          "relock: unlock",
          "distinct: tags, target: 9999",
          "per: tags, repeat: each",
          "for: tags, repeat: always",
          "ordered: true, repeat: always",
          "where: \"tags.all(a, a in tags)\", target: 9999");

  private final Random random;
  private int sent;

  WildGame(long seed) {
    // The first numbers of neighbouring seeds are alike.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  Catalog catalog() {
    var rules = new StringBuilder(TOP);
    for (int kind = 0, kinds = 1 + random.nextInt(4); kind < kinds; ) {
      String keys =
          kind > 0 && random.nextInt(3) == 0 ? "event: unlock, " + any(ON_UNLOCKS) : onEvents();
      if (isValid(keys)) {
        int copies = keys.length() > 1_000 ? any(List.of(1, 5)) : any(List.of(1, 3, 50));
        for (int i = 0; i < copies; i++) {
          rules.append("  a%d-%d: {%s}\n".formatted(kind, i, keys));
        }
        kind++;
      }
    }
    return Catalog.load(Games.file(rules + "  plain: {event: e, repeat: always}\n"));
  }

  private String onEvents() {
    var keys =
        new ArrayList<>(
            List.of(
                "event: e, points: 900",
                any(MEASURES),
                any(SCOPES),
                any(HOLDERS),
                any(EARNINGS),
                any(PAYLOADS)));
    if (keys.get(4).startsWith("rank")) {
      // A closing pays all who tie, however many, in slices that are not its event's work.
      keys.set(5, "");
    }
    keys.add(random.nextInt(3) == 0 ? "where: \"" + any(CONDITIONS) + "\"" : "");
    keys.removeIf(String::isEmpty);
    return String.join(", ", keys);
  }

  private static boolean isValid(String keys) {
    try {
      return Catalog.load(Games.file(TOP + "  a: {" + keys + "}")).achievements().size() == 1;
    } catch (CatalogException keysThatExcludeEachOther) {
      return false;
    }
  }

  /** The next, two seconds after the last. Its attributes fill what room their sizes leave. */
  Event event() {
    String letter = any(List.of("a", "語"));
    String word = letter.repeat(any(List.of(1, 1, 1_000, 4_096, 40_000)));
    List<String> texts = names(any(List.of(1, 30, 300, 1_000, 4_000, 12_000, 25_000)));
    List<String> more = names(any(List.of(1, 3, 30, 1_000, 4_000)));
    int room = EventLimits.LARGEST_ATTRIBUTES - 100 - word.length() - size(texts) - size(more);
    String text = letter.repeat(Math.min(room, any(List.of(1, 4_096, 99_000, room))));
    long n = any(List.of(1L, 30L, 1_000L, Long.MAX_VALUE));
    String id = ++sent + "i".repeat(any(List.of(0, 1_000)));
    return EventLimits.check(
        new Event(
            id,
            "ann",
            "e",
            Games.NOW + 2_000L * sent,
            Attributes.of(
                Map.of("n", n, "text", text, "word", word, "texts", texts, "more", more))));
  }

  private List<String> names(int count) {
    int first = random.nextInt(3) * count;
    String padding = count <= 30 ? any(List.of("", "語".repeat(1_000))) : "";
    return IntStream.range(first, first + count).mapToObj(i -> padding + i).toList();
  }

  private static int size(List<String> texts) {
    return texts.stream().mapToInt(text -> text.length() + 1).sum();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
