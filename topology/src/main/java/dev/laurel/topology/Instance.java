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
    EventLog log,
    Producer<byte[], byte[]> producer,
    SavePolicy policy,
    Workload workload,
    FoldObserver observer,
    Consumer<String> remarks) {}
