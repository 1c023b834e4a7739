package dev.laurel.topology;

import dev.laurel.schemas.Topics;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;

/**
 * What the tasks of one running instance share.
 *
 * @param producer idempotent, and outside every transaction
 */
record Instance(
    Topics topics,
    int partitions,
    KnownCommands commands,
    Stretches events,
    Stretches contributions,
    Producer<byte[], byte[]> producer,
    Ticker ticker,
    SavePolicy policy,
    Workload workload,
    FoldObserver observer,
    Consumer<String> remarks) {}
