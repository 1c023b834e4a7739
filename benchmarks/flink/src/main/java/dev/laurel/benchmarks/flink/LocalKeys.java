package dev.laurel.benchmarks.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.flink.api.common.serialization.DeserializationSchema.InitializationContext;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Gives each record a key that belongs to the subtask that read it: the player, behind the first
 * letter that makes it so. The topic is already partitioned by player, so the job then needs no
 * shuffle. The price is that it cannot be rescaled.
 */
final class LocalKeys implements KafkaRecordDeserializationSchema<Tuple2<String, byte[]>> {
  static final int KEY_GROUPS = 128;

  private final int parallelism;
  private int subtask;

  LocalKeys(int parallelism) {
    this.parallelism = parallelism;
  }

  @Override
  public void open(InitializationContext context) {
    String index =
        context.getMetricGroup().getAllVariables().get(ScopeFormat.SCOPE_TASK_SUBTASK_INDEX);
    subtask = Integer.parseInt(index);
  }

  @Override
  public void deserialize(
      ConsumerRecord<byte[], byte[]> record, Collector<Tuple2<String, byte[]>> out) {
    String player = new String(record.key(), UTF_8);
    for (char letter = 'a'; ; letter++) {
      String key = letter + player;
      if (KeyGroupRangeAssignment.assignKeyToParallelOperator(key, KEY_GROUPS, parallelism)
          == subtask) {
        out.collect(Tuple2.of(key, record.value()));
        return;
      }
    }
  }

  @Override
  public TypeInformation<Tuple2<String, byte[]>> getProducedType() {
    return Types.TUPLE(Types.STRING, Types.PRIMITIVE_ARRAY(Types.BYTE));
  }
}
