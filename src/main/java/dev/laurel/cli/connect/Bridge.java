package dev.laurel.cli.connect;

import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.Heap;
import dev.laurel.cli.terminal.StopSignal;
import dev.laurel.cli.terminal.Terminal;
import dev.laurel.engine.event.Layout;
import dev.laurel.log.decode.ForeignEvents;
import dev.laurel.log.kafka.SourceTopic;
import dev.laurel.schemas.RegisteredSchema;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.SchemaRegistry;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** {@code send --from-topic}: a topic that the game already has, sent on as live events. */
final class Bridge {
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Terminal terminal;
  private final Sending sending;
  private final @Nullable SchemaRegistry registry;
  private final ForeignEvents events;
  private @Nullable RegistryException outage;

  Bridge(Terminal terminal, Sending sending, Layout layout, @Nullable SchemaRegistry registry) {
    this.terminal = terminal;
    this.sending = sending;
    this.registry = registry;
    events = new ForeignEvents(layout, this::schema);
  }

  /** Offsets are committed after their events are stored, so a crash only makes resends. */
  void run(SourceTopic source, boolean toEnd) throws InterruptedException {
    Heap.watch(terminal);
    StopSignal stop = terminal.stopSignal().listen();
    while (!stop.isRaised() && !(toEnd && source.isAtEnd())) {
      boolean wasDown = outage != null;
      outage = null;
      source.poll(this::take);
      sending.flush();
      source.commit();
      if (outage != null) {
        if (outage.isRefusal()) {
          throw outage;
        }
        if (!wasDown) {
          terminal.say(outage.getMessage() + " Waiting for it.");
        }
        stop.await(RETRY);
      }
    }
  }

  private boolean take(ConsumerRecord<byte[], byte[]> record) {
    try {
      // A tombstone is no fact about a player.
      if (outage == null && record.value() != null) {
        sending.sendLive(events.read(record));
      }
    } catch (RegistryException down) {
      outage = down;
    }
    return outage == null;
  }

  private RegisteredSchema schema(int id) {
    if (registry == null) {
      throw Failure.usage(
          "The topic has records in a schema registry's wire format. Add --schema-registry URL.");
    }
    return registry.find(id);
  }
}
