package dev.laurel.log.command;

import dev.laurel.log.command.Command.AcceptSchema;
import dev.laurel.log.command.Command.Encode;
import dev.laurel.log.command.Command.RefuseSchema;
import dev.laurel.log.command.Command.SchemaVerdict;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.Event;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/**
 * What a game's commands say of how its topics are encoded, and of what each schema id in its
 * events means. Immutable.
 *
 * <p>A registry's answers change: it may be down, lost, or learn an id tomorrow that it lacks
 * today. So an answer is put in the log before any record is judged by it, and the first verdict
 * that covers a record holds for good. Every later fold then agrees with the first, and needs no
 * registry.
 */
public final class Encodings {
  /** Where a reader that is ahead of the pipeline turns for a verdict that these lack. */
  interface Sequel {
    Encodings covering(int id, long appended);
  }

  /**
   * @param from the first append time that no earlier refusal covers
   */
  private record Accepted(AcceptSchema verdict, long from) {}

  private static final NavigableMap<Long, RefuseSchema> NONE = new TreeMap<>();

  private final Map<Integer, Accepted> accepted = new HashMap<>();
  private final Map<Integer, NavigableMap<Long, RefuseSchema>> refused = new HashMap<>();
  private final Sequel sequel;
  private boolean json;
  private Map<String, Integer> ids = Map.of();

  Encodings(List<Command> commands, Sequel sequel) {
    this.sequel = sequel;
    for (Command command : commands) {
      if (command instanceof Encode encode) {
        json = encode.json();
        ids = encode.ids();
      } else if (command instanceof AcceptSchema accept) {
        long from = Math.max(lastRefused(accept.id()), lastRefused(RefuseSchema.ANY)) + 1;
        accepted.putIfAbsent(accept.id(), new Accepted(accept, from));
      } else if (command instanceof RefuseSchema refuse) {
        refused.computeIfAbsent(refuse.id(), id -> new TreeMap<>()).put(refuse.until(), refuse);
      }
    }
  }

  private long lastRefused(int id) {
    NavigableMap<Long, RefuseSchema> refusals = refused.get(id);
    return refusals == null ? Long.MIN_VALUE : refusals.lastKey();
  }

  /** The key of a schema in {@link Encode#ids}. A new version of one has no id there yet. */
  public static String fingerprint(Schema schema) {
    return HexFormat.of().toHexDigits(SchemaNormalization.parsingFingerprint64(schema));
  }

  public boolean isJson() {
    return json;
  }

  public boolean hasRegistry() {
    return !ids.isEmpty();
  }

  public Map<String, Integer> ids() {
    return ids;
  }

  /** Of what Laurel writes to the events topic. */
  public Encoding events() {
    return avro(Event.getClassSchema());
  }

  /** Of the unlocks, notices or rejects. */
  public Encoding outgoing(Schema schema) {
    return json ? Encoding.JSON : avro(schema);
  }

  private Encoding avro(Schema schema) {
    Integer id = hasRegistry() ? ids.get(fingerprint(schema)) : null;
    return id == null ? Encoding.SINGLE_OBJECT : new Encoding.Registered(id);
  }

  /** On a record with this id and append time, or null if none covers it yet. */
  public @Nullable SchemaVerdict verdict(int id, long appended) {
    Accepted known = accepted.get(id);
    if (known != null && appended >= known.from()) {
      return known.verdict();
    }
    var own = refused.getOrDefault(id, NONE).ceilingEntry(appended);
    var covering =
        own == null ? refused.getOrDefault(RefuseSchema.ANY, NONE).ceilingEntry(appended) : own;
    return covering == null ? null : covering.getValue();
  }

  /** Later ones, with a verdict on this record. That may take seconds. */
  public Encodings covering(int id, long appended) {
    return sequel.covering(id, appended);
  }

  public @Nullable AcceptSchema accepted(int id) {
    Accepted known = accepted.get(id);
    return known == null ? null : known.verdict();
  }

  /** The first append time at which records with this accepted id count. */
  public long acceptedFrom(int id) {
    Accepted known = accepted.get(id);
    return known == null ? Long.MAX_VALUE : known.from();
  }

  /** How many ids have a refusal that ends between these times. */
  long refusedBetween(long from, long to) {
    return refused.values().stream()
        .filter(refusals -> !refusals.subMap(from, true, to, true).isEmpty())
        .count();
  }
}
