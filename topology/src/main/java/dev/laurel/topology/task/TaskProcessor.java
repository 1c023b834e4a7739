package dev.laurel.topology.task;

import static java.util.Objects.requireNonNull;

import dev.laurel.topology.internals.Batching;
import dev.laurel.topology.internals.PreCommit;
import dev.laurel.topology.store.OwnedStores;
import dev.laurel.topology.store.StreamsStore;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Task}. Streams initializes a processor again after a failure; no task outlasts
 * that.
 */
final class TaskProcessor implements Processor<byte[], byte[], byte[], byte[]> {
  private record Life(
      ProcessingContext context, Task task, PreCommit.Hook hook, OwnedStores.Ownership ownership) {}

  private final String store;
  private final PreCommit preCommit;
  private final OwnedStores ownedStores;
  private final Task.Factory tasks;
  private @Nullable Life life;

  TaskProcessor(String store, PreCommit preCommit, OwnedStores ownedStores, Task.Factory tasks) {
    this.store = store;
    this.preCommit = preCommit;
    this.ownedStores = ownedStores;
    this.tasks = tasks;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    close();
    Task task = tasks.open(context, new StreamsStore(context.getStateStore(store)), this::arm);
    var ownership = ownedStores.begin(store, context.taskId().partition());
    life = new Life(context, task, preCommit.hook(context, task::beforeCommit), ownership);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Life now = requireNonNull(life);
    now.task().process(Batching.unpack(record, now.context()));
    arm();
  }

  private void arm() {
    requireNonNull(life).hook().arm();
  }

  @Override
  public void close() {
    if (life != null) {
      life.ownership().close();
      life.hook().close();
      life.task().close();
      life = null;
    }
  }
}
