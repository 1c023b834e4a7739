package dev.laurel.topology.setup;

import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.command.SchemaVerdicts;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.SchemaRegistry;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Gets verdicts on schema ids into the log. Only the thread that calls {@link #answer} waits for
 * the registry, so no task does, and no transaction.
 */
public final class SchemaLookups {
  private static final Duration RETRY = Duration.ofSeconds(1);

  private record Question(int id, long appended) {}

  private final KnownCommands commands;
  private final Consumer<Command> log;
  private final @Nullable SchemaRegistry registry;
  private final Consumer<String> remarks;
  private final Set<Question> questions = ConcurrentHashMap.newKeySet();
  private boolean stuck;
  private long retryAt;

  public SchemaLookups(
      KnownCommands commands,
      Consumer<Command> log,
      @Nullable SchemaRegistry registry,
      Consumer<String> remarks) {
    this.commands = commands;
    this.log = log;
    this.registry = registry;
    this.remarks = remarks;
  }

  /** Whether this record of the events topic must wait for a verdict, which is then sought. */
  public boolean holds(ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    if (value == null || !Encoding.isRegistered(value)) {
      return false;
    }
    int id = Encoding.schemaId(value);
    if (commands.encodings().verdict(id, record.timestamp()) != null
        || commands.setAsides().of(record) != null) {
      return false;
    }
    questions.add(new Question(id, record.timestamp()));
    return true;
  }

  /** Call this often. A verdict that loses its sequence number is made again the next time. */
  public void answer() {
    if (questions.isEmpty() || (stuck && System.nanoTime() - retryAt < 0)) {
      return;
    }
    String obstacle = null;
    for (Question question : Set.copyOf(questions)) {
      String met = answer(question);
      obstacle = obstacle == null ? met : obstacle;
    }
    if (stuck != (obstacle != null)) {
      remarks.accept(obstacle == null ? "The events that waited for a schema go on." : obstacle);
    }
    stuck = obstacle != null;
    retryAt = System.nanoTime() + RETRY.toNanos();
  }

  /** Returns what stands in the way, if anything. */
  private @Nullable String answer(Question question) {
    Commands known = commands.refresh();
    if (known.encodings().verdict(question.id(), question.appended()) == null) {
      String waiting = " Partitions with events of schema " + question.id() + " wait until then.";
      try {
        Command verdict = SchemaVerdicts.next(known, registry, question.id(), question.appended());
        if (verdict == null) {
          return "Restart this instance with --schema-registry URL." + waiting;
        }
        log.accept(verdict);
        commands.refresh();
      } catch (RegistryException down) {
        return down.getMessage() + " It is asked until it answers." + waiting;
      }
    }
    questions.remove(question);
    return null;
  }
}
