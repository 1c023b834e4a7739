package dev.laurel.transfer;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.event.Layout;
import dev.laurel.log.decode.ForeignEvents;
import dev.laurel.log.kafka.SourceTopic;
import dev.laurel.schemas.RegisteredSchema;
import dev.laurel.schemas.RegistryException;
import dev.laurel.schemas.SchemaRegistry;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** {@code send --from-topic}: a topic that the game already has, sent on as live events. */
public final class TopicBridge {
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Consumer<String> remarks;
  private final EventUploader uploader;
  private final @Nullable SchemaRegistry registry;
  private final ForeignEvents events;
  private @Nullable RegistryException outage;

  public TopicBridge(
      EventUploader uploader,
      Layout layout,
      @Nullable SchemaRegistry registry,
      Consumer<String> remarks) {
    this.remarks = remarks;
    this.uploader = uploader;
    this.registry = registry;
    events = new ForeignEvents(layout, this::schema);
  }

  /** Offsets are committed after their events are stored, so a crash only makes resends. */
  public void run(SourceTopic source, boolean toEnd, BooleanSupplier stopped)
      throws InterruptedException {

    while (!stopped.getAsBoolean() && !(toEnd && source.isAtEnd())) {
      boolean wasDown = outage != null;
      outage = null;
      source.poll(this::take);
      uploader.flush();
      source.commit();
      if (outage != null) {
        if (outage.isRefusal()) {
          throw outage;
        }
        if (!wasDown) {
          remarks.accept(outage.getMessage() + " Waiting for it.");
        }
        Thread.sleep(RETRY.toMillis());
      }
    }
  }

  private boolean take(ConsumerRecord<byte[], byte[]> record) {
    try {
      // A tombstone is no fact about a player.
      if (outage == null && record.value() != null) {
        uploader.sendLive(events.read(record));
      }
    } catch (RegistryException down) {
      outage = down;
    }
    return outage == null;
  }

  private RegisteredSchema schema(int id) {
    if (registry == null) {
      throw LaurelException.invalid(
          "The topic has records in a schema registry's wire format. Add --schema-registry URL.");
    }
    return registry.find(id);
  }
}
