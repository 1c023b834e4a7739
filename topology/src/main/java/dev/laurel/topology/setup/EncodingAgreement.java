package dev.laurel.topology.setup;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.Encodings;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.command.SchemaVerdicts;
import dev.laurel.schemas.Event;
import dev.laurel.schemas.Notice;
import dev.laurel.schemas.RegisteredSchema;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.Reject;
import dev.laurel.schemas.Reversal;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import dev.laurel.schemas.Unlock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Decides how the game's topics are encoded. That is stored with the game, so an instance that is
 * started without the options does not switch it under the consumers.
 */
public record EncodingAgreement(
    Topics topics, CommandLog log, KnownCommands commands, Consumer<String> remarks) {
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final String EVENT = Encodings.fingerprint(Event.getClassSchema());

  /** Waits for a registry that is down, unless the game has its ids already. */
  public void reach(Map<String, Object> cluster, @Nullable OutputEncoding output) {
    Encodings stored = commands.refresh().encodings();
    boolean json = output == null ? stored.isJson() : output == OutputEncoding.JSON;
    Map<String, Integer> ids = ids(cluster, schemasByTopic(json), stored);
    Integer eventId = ids.get(EVENT);
    while (true) {
      Commands now = commands.refresh();
      // What this instance was not told is left as another may have just set it.
      Command next =
          propose(
              now,
              output == null ? now.encodings().isJson() : json,
              cluster.containsKey(SchemaRegistry.URL) ? ids : now.encodings().ids());
      if (next == null || (log.append(next) && next instanceof Command.Encode)) {
        break;
      }
    }
    commands.refresh();
    if (eventId != null) {
      // Or a refusal from just before the game had a registry would cover Laurel's own records.
      long from = commands.encodings().acceptedFrom(eventId);
      long now = System.currentTimeMillis();
      pause(from > now ? Math.min(from - now, SchemaVerdicts.REFUSAL.toMillis()) : 0);
    }
  }

  private Map<String, Schema> schemasByTopic(boolean json) {
    var schemas = new LinkedHashMap<String, Schema>();
    schemas.put(topics.events(), Event.getClassSchema());
    if (!json) {
      schemas.put(topics.unlocks(), Unlock.getClassSchema());
      schemas.put(topics.reversals(), Reversal.getClassSchema());
      schemas.put(topics.notices(), Notice.getClassSchema());
      schemas.put(topics.rejects(), Reject.getClassSchema());
    }
    return schemas;
  }

  private Map<String, Integer> ids(
      Map<String, Object> cluster, Map<String, Schema> schemas, Encodings stored) {
    boolean complete =
        schemas.values().stream().map(Encodings::fingerprint).allMatch(stored.ids()::containsKey);
    SchemaRegistry registry = SchemaRegistry.in(cluster);
    if (registry != null) {
      return register(registry, schemas, complete ? stored.ids() : null);
    }
    if (!stored.hasRegistry() || cluster.containsKey(SchemaRegistry.URL)) {
      return Map.of();
    }
    if (!complete) {
      throw LaurelException.refused(
          "%s uses a schema registry, and has schemas to register. Add --schema-registry URL."
              .formatted(topics.game()));
    }
    remarks.accept(
        ("%s uses a schema registry. Without --schema-registry URL this instance keeps to the ids"
                + " that it has, and a partition waits at any other.")
            .formatted(topics.game()));
    return stored.ids();
  }

  private Map<String, Integer> register(
      SchemaRegistry registry, Map<String, Schema> schemas, @Nullable Map<String, Integer> known) {
    for (int tries = 0; ; tries++) {
      try {
        var ids = new TreeMap<String, Integer>();
        schemas.forEach(
            (topic, schema) ->
                ids.put(Encodings.fingerprint(schema), registry.register(topic, schema).id()));
        return ids;
      } catch (RegistryException failure) {
        if (failure.isRefusal()) {
          throw LaurelException.refused(String.valueOf(failure.getMessage()));
        }
        if (known != null) {
          remarks.accept(failure.getMessage() + " Going on with the ids that the game has.");
          return known;
        }
        if (tries == 0) {
          remarks.accept(failure.getMessage() + " Waiting for it.");
        }
        pause(RETRY.toMillis());
      }
    }
  }

  private @Nullable Command propose(Commands stored, boolean json, Map<String, Integer> ids) {
    Integer eventId = ids.get(EVENT);
    Encodings encodings = stored.encodings();
    if (eventId != null) {
      Command.AcceptSchema known = encodings.accepted(eventId);
      if (known == null) {
        var own = new RegisteredSchema.Avro(Event.getClassSchema());
        return SchemaVerdicts.accept(stored, eventId, own);
      }
      if (!(SchemaVerdicts.schema(known) instanceof RegisteredSchema.Avro avro
          && Encodings.fingerprint(avro.schema()).equals(EVENT))) {
        throw LaurelException.refused(
            ("The registry gives Laurel's events the id %d, which means another schema in %s. Use"
                    + " the registry that the game had, or restore its ids.")
                .formatted(eventId, topics.events()));
      }
    }
    return json == encodings.isJson() && ids.equals(encodings.ids())
        ? null
        : stored.nextEncode(json, ids);
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }
}
