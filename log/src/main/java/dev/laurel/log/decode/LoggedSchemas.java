package dev.laurel.log.decode;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Reason;
import dev.laurel.log.command.Command.RefuseSchema;
import dev.laurel.log.command.Command.SchemaVerdict;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.Encodings;
import dev.laurel.log.command.SchemaVerdicts;
import dev.laurel.schemas.Encoding;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;

/** Reads the events in a registry's wire format by the log's own verdicts. For one thread. */
final class LoggedSchemas {
  private final LongFunction<Commands> commandsUpTo;
  private final Map<Integer, RegisteredEvents> readers = new HashMap<>();
  private Encodings known;

  LoggedSchemas(LongFunction<Commands> commandsUpTo) {
    this.commandsUpTo = commandsUpTo;
    known = commandsUpTo.apply(0).encodings();
  }

  /**
   * The event in a value that {@link Encoding#isRegistered}.
   *
   * @throws BadEventException if it is none
   * @throws LaurelException if nothing says yet whether it is one
   */
  Event decode(byte[] value, long appended) {
    int id = Encoding.schemaId(value);
    SchemaVerdict verdict = verdict(id, appended);
    if (verdict instanceof RefuseSchema refusal) {
      throw new BadEventException(Reason.UNREADABLE, refusal.why());
    }
    RegisteredEvents reader = readers.get(id);
    if (reader == null) {
      reader = new RegisteredEvents(SchemaVerdicts.schema(verdict), Layout.TOPIC);
      readers.put(id, reader);
    }
    return reader.read(value, Map.of());
  }

  private SchemaVerdict verdict(int id, long appended) {
    SchemaVerdict verdict = known.verdict(id, appended);
    if (verdict == null) {
      // Any sequence number that they have gives the commands at hand, with no wait.
      known = commandsUpTo.apply(0).encodings();
      verdict = known.verdict(id, appended);
    }
    if (verdict == null) {
      known = known.covering(id, appended);
      verdict = Objects.requireNonNull(known.verdict(id, appended));
    }
    return verdict;
  }
}
