package dev.laurel.topology.task;

import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.kafka.PartitionReader;
import dev.laurel.schemas.Topics;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;

/**
 * What the tasks of one running instance share.
 *
 * @param producer idempotent, and outside every transaction
 */
public record Instance(
    Topics topics,
    int partitions,
    KnownCommands commands,
    PartitionReader events,
    PartitionReader contributions,
    Producer<byte[], byte[]> producer,
    Heartbeats heartbeats,
    SavePolicy policy,
    Workload workload,
    FoldObserver observer,
    Consumer<String> remarks) {}
