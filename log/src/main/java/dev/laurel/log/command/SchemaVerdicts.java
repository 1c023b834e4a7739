package dev.laurel.log.command;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command.AcceptSchema;
import dev.laurel.log.command.Command.RefuseSchema;
import dev.laurel.log.command.Command.SchemaVerdict;
import dev.laurel.schemas.RegisteredSchema;
import dev.laurel.schemas.SchemaRegistry;
import dev.laurel.schemas.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Makes the commands that say what a schema id in the events topic means. */
public final class SchemaVerdicts {
  /**
   * A refusal lapses, since the registry may learn the id, but outlasts its record by this much.
   */
  public static final Duration REFUSAL = Duration.ofSeconds(10);

  // Junk has a new id in every record, and each verdict stays in the log.
  private static final int MOST_REFUSALS = 20;
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration GLANCE = Duration.ofMillis(100);
  private static final String JSON = "json";

  private SchemaVerdicts() {}

  /**
   * The command that would follow these and cover a record with this id and append time. Null if
   * the game has a registry, and none is given to ask.
   *
   * @throws dev.laurel.schemas.RegistryException if the registry gives no answer
   */
  public static @Nullable SchemaVerdict next(
      Commands commands, @Nullable SchemaRegistry registry, int id, long appended) {
    long until = appended + REFUSAL.toMillis();
    if (!commands.encodings().hasRegistry()) {
      return refuse(
          commands,
          RefuseSchema.ANY,
          until,
          "It is in a schema registry's wire format, and the game has no registry. Start `run`"
              + " with --schema-registry, or send Avro's single-object encoding or plain JSON.");
    }
    if (registry == null) {
      return null;
    }
    RegisteredSchema found = registry.find(id);
    if (!(found instanceof RegisteredSchema.Unusable unusable)) {
      return accept(commands, id, found);
    }
    return commands.encodings().refusedBetween(appended, until) < MOST_REFUSALS
        ? refuse(commands, id, until, unusable.why() + " Write it with Laurel's registry.")
        : refuse(
            commands,
            RefuseSchema.ANY,
            until,
            ("Its schema id was new to the game, among over %d unknown ones in %d s, and was not"
                    + " looked up. Stop what sends those, then send it again.")
                .formatted(MOST_REFUSALS, REFUSAL.toSeconds()));
  }

  /**
   * For a reader that is ahead of the pipeline: stores a verdict itself if its settings name the
   * registry, and else gives a running instance a moment to.
   */
  static Encodings await(Map<String, Object> cluster, Topics topics, int id, long appended) {
    SchemaRegistry registry = SchemaRegistry.in(cluster);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try (var log = new CommandLog(cluster, topics)) {
      while (true) {
        Commands commands = log.read();
        if (commands.encodings().verdict(id, appended) != null) {
          return commands.encodings();
        }
        if (!commands.encodings().hasRegistry() || System.nanoTime() - deadline > 0) {
          return assume(commands.all(), id, appended);
        }
        SchemaVerdict verdict = next(commands, registry, id, appended);
        if (verdict == null) {
          Utils.sleep(GLANCE.toMillis());
        } else {
          log.append(verdict);
        }
      }
    }
  }

  /** In a game without a registry, the verdict is known before it is stored. */
  static Encodings assume(List<Command> commands, int id, long appended) {
    var known = new Commands(commands);
    SchemaVerdict verdict = next(known, null, id, appended);
    if (verdict == null) {
      throw LaurelException.failed(
          ("The log has events of schema %d, which no instance has looked up yet. Add"
                  + " --schema-registry URL, or let `laurel run` catch up.")
              .formatted(id));
    }
    return known.followedBy(verdict).encodings();
  }

  public static AcceptSchema accept(Commands commands, int id, RegisteredSchema schema) {
    return new AcceptSchema(
        commands.size(),
        Secrets.token(),
        id,
        schema instanceof RegisteredSchema.Avro avro ? avro.schema().toString() : JSON);
  }

  private static RefuseSchema refuse(Commands commands, int id, long until, String why) {
    return new RefuseSchema(commands.size(), Secrets.token(), id, until, why);
  }

  /** What the registry had said. */
  public static RegisteredSchema schema(SchemaVerdict verdict) {
    if (verdict instanceof AcceptSchema accept) {
      return accept.schema().equals(JSON)
          ? new RegisteredSchema.Json()
          : new RegisteredSchema.Avro(RegisteredSchema.parser().parse(accept.schema()));
    }
    return new RegisteredSchema.Unusable(((RefuseSchema) verdict).why());
  }
}
