package dev.laurel.topology;

import static java.util.Objects.requireNonNull;

import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Events in, through the player stage, to unlocks, notices and rejects. */
final class PlayerTopology {
  static final String STORE = "players";

  private static final String SOURCE = "events";
  private static final String STAGE = "player-stage";

  private PlayerTopology() {}

  static Topology build(Instance instance) {
    var preCommit = new PreCommit("players-pre-commit");
    var topics = instance.topics();
    var in = new ByteArrayDeserializer();
    var out = new ByteArraySerializer();
    return new Topology()
        .addSource(SOURCE, in, in, topics.events())
        .addProcessor(STAGE, () -> new PlayerProcessor(preCommit, instance), SOURCE)
        .addStateStore(StreamsStore.builder(STORE), STAGE)
        .addStateStore(preCommit.store(), STAGE)
        .addSink(Publisher.UNLOCKS, topics.unlocks(), out, out, STAGE)
        .addSink(Publisher.NOTICES, topics.notices(), out, out, STAGE)
        .addSink(Publisher.REJECTS, topics.rejects(), out, out, STAGE);
  }

  /** Streams initializes a processor again after a failure; nothing live may outlast that. */
  private static final class PlayerProcessor implements Processor<byte[], byte[], byte[], byte[]> {
    private record Life(
        ProcessingContext context, PlayerTask task, PreCommit.Hook hook, Tenures.Tenure tenure) {}

    private final PreCommit preCommit;
    private final Instance instance;
    private @Nullable Life life;

    PlayerProcessor(PreCommit preCommit, Instance instance) {
      this.preCommit = preCommit;
      this.instance = instance;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
      close();
      var task = new PlayerTask(context, new StreamsStore(context.getStateStore(STORE)), instance);
      var tenure = instance.workload().tenures().begin(STORE, context.taskId().partition());
      life = new Life(context, task, preCommit.hook(context, task::beforeCommit), tenure);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      Life now = requireNonNull(life);
      now.task().process(Batching.unpack(record, now.context()));
      now.hook().arm();
    }

    @Override
    public void close() {
      if (life != null) {
        life.tenure().close();
        life.hook().close();
        life.task().close();
        life = null;
      }
    }
  }
}
