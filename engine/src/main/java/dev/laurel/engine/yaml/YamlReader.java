package dev.laurel.engine.yaml;

import dev.laurel.engine.yaml.Node.Entry;
import dev.laurel.engine.yaml.Node.Mapping;
import dev.laurel.engine.yaml.Node.Scalar;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads YAML 1.2 or JSON into nodes, with anchors and {@code <<} worked out. */
public final class YamlReader {
  private static final int MOST_CHARACTERS = 16 << 20;
  private static final int DEEPEST = 50;

  /** Aliases count as what they stand for, so that a few lines cannot mean billions of values. */
  private static final long MOST_VALUES = 2_000_000;

  /** A long text counts as several values, or aliases of it could still mean gigabytes. */
  private static final int CHARACTERS_PER_VALUE = 32;

  /** In the indentation, or after a line's first key. */
  private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)^ *+(?:[\\w-]++:)?\u00a0");

  private static final ScalarResolver TAGS = new CoreSchema().getScalarResolver();

  private record Anchored(Node node, long values, int height) {}

  private static final class UnreadableYaml extends RuntimeException {
    private final Place place;

    UnreadableYaml(Place place, String message) {
      super(message, null, false, false);
      this.place = place;
    }
  }

  private final String file;
  private final Errors errors;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;
  private int deepestSeen;

  private YamlReader(String file, String text, Errors errors) {
    this.file = file;
    this.errors = errors;
    // The scanner copies the current token at each refill, so a small buffer would make a long
    // token quadratic.
    int buffer = Math.max(1024, text.length() / 16);
    var settings =
        LoadSettings.builder().setCodePointLimit(MOST_CHARACTERS).setBufferSize(buffer).build();
    events = new Parse(settings).parseString(text).iterator();
  }

  /** The file's documents, leaving out empty ones; none if it is not YAML, which is an error. */
  public static List<Node> read(String file, String text, Errors errors) {
    errors.know(file, text);
    var start = new Place(file, 1, 1);
    if (text.length() > MOST_CHARACTERS) {
      errors.add(start, "The file has over 16 million characters. Split it into several.");
      return List.of();
    }
    Matcher noBreak = NO_BREAK_SPACE.matcher(text);
    if (noBreak.find()) {
      String before = text.substring(0, noBreak.end());
      errors.add(
          new Place(
              file, (int) before.lines().count(), before.length() - before.lastIndexOf('\n') - 1),
          "This is a no-break space, as pasting from a web page leaves, and YAML takes it for a letter. Replace each with a plain space.");
      return List.of();
    }
    try {
      return new YamlReader(file, text, errors).documents();
    } catch (UnreadableYaml refusal) {
      errors.add(refusal.place, String.valueOf(refusal.getMessage()));
    } catch (MarkedYamlEngineException broken) {
      errors.add(
          place(file, broken.getProblemMark()),
          "This is not YAML: %s. Check the indentation, and put quotes around a value that begins with `!` or holds `: `, or, inside braces, a comma or bracket."
              .formatted(broken.getProblem().strip()));
    } catch (YamlEngineException broken) {
      errors.add(start, "This is not YAML: " + broken.getMessage() + ".");
    }
    return List.of();
  }

  private List<Node> documents() {
    var documents = new ArrayList<Node>();
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent start) {
        Node document = node(start, 0);
        if (!(document instanceof Scalar scalar && scalar.value() == null)) {
          documents.add(document);
        }
      }
    }
    return documents;
  }

  private Node node(Event event, int depth) {
    Place place = place(file, event.getStartMark());
    if (event instanceof AliasEvent alias) {
      Anchored known = anchors.get(alias.getAlias().getValue());
      if (known == null) {
        throw new UnreadableYaml(place, "No anchor `&" + alias.getAlias() + "` comes before this.");
      }
      count(place, known.values(), depth + known.height());
      return known.node();
    }
    long before = values;
    int deepestOutside = deepestSeen;
    deepestSeen = 0;
    int characters = event instanceof ScalarEvent text ? text.getValue().length() : 0;
    count(place, 1 + characters / CHARACTERS_PER_VALUE, depth);
    Node node =
        event instanceof ScalarEvent scalar
            ? scalar(scalar, place)
            : event instanceof SequenceStartEvent ? items(place, depth) : mapping(place, depth);
    var anchored = new Anchored(node, values - before, deepestSeen - depth);
    ((NodeEvent) event).getAnchor().ifPresent(name -> anchors.put(name.getValue(), anchored));
    deepestSeen = Math.max(deepestSeen, deepestOutside);
    return node;
  }

  private void count(Place place, long more, int depth) {
    values += more;
    deepestSeen = Math.max(deepestSeen, depth);
    if (values > MOST_VALUES || depth > DEEPEST) {
      throw new UnreadableYaml(
          place,
          "A file may hold 2 million values, aliases included, nested 50 deep. This one has more.");
    }
  }

  private Node items(Place place, int depth) {
    var items = new ArrayList<Node>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      items.add(node(next, depth + 1));
    }
    return new Node.Items(place, items);
  }

  private Node mapping(Place place, int depth) {
    var entries = new LinkedHashMap<String, Entry>();
    var merged = new LinkedHashMap<String, Entry>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      Node key = node(next, depth + 1);
      Node value = node(events.next(), depth + 1);
      if (!(key instanceof Scalar name)) {
        errors.add(key.place(), "A key must be a name, not a list or a map.");
      } else if (name.text().equals("<<") && !name.quoted()) {
        merge(value, merged);
      } else {
        add(entries, new Entry(name, value), errors);
      }
    }
    merged.putAll(entries);
    return new Mapping(place, merged);
  }

  /** Adds an entry, unless its key is there already, which is an error. */
  public static void add(Map<String, Entry> entries, Entry entry, Errors errors) {
    Entry first = entries.putIfAbsent(entry.key().text(), entry);
    if (first != null) {
      errors.add(
          entry.key().place(),
          "`%s` is given twice; the first is at %s. Rename or remove one."
              .formatted(entry.key().text(), first.key().place()));
    }
  }

  private void merge(Node source, Map<String, Entry> merged) {
    for (Node item : source.items()) {
      if (item instanceof Mapping mapping) {
        mapping.entries().forEach(merged::putIfAbsent);
      } else {
        errors.add(item.place(), "`<<` takes a map or a list of maps.");
      }
    }
  }

  private Node scalar(ScalarEvent event, Place place) {
    String text = event.getValue();
    String tag = event.getTag().orElse(null);
    if (tag != null && !tag.equals(Tag.STR.getValue())) {
      errors.add(place, "YAML reads a leading `!` as a tag. Put the whole value in quotes.");
      return new Node.Broken(place);
    }
    boolean plain = event.isPlain() && tag == null;
    return new Scalar(place, text, plain ? value(text) : text, !plain);
  }

  /** What a text means without quotes. */
  static @Nullable Object value(String text) {
    Tag tag = TAGS.resolve(text, true);
    if (tag.equals(Tag.INT) && text.length() < 400) {
      int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
      var whole = new BigInteger(radix == 10 ? text : text.substring(2), radix);
      return whole.bitLength() < 64 ? (Object) whole.longValue() : text;
    }
    if (tag.equals(Tag.FLOAT) && text.chars().anyMatch(Character::isDigit)) {
      double real = Double.parseDouble(text) + 0.0; // -0.0 is 0.
      return Double.isFinite(real) ? (Object) real : text;
    }
    return tag.equals(Tag.BOOL)
        ? (Object) Boolean.valueOf(text)
        : tag.equals(Tag.NULL) ? null : text;
  }

  private static Place place(String file, Optional<Mark> mark) {
    return mark.map(at -> new Place(file, at.getLine() + 1, at.getColumn() + 1))
        .orElse(new Place(file, 1, 1));
  }
}
