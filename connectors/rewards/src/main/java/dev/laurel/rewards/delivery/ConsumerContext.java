package dev.laurel.rewards.delivery;

import dev.laurel.rewards.kafka.KafkaClients;
import dev.laurel.rewards.kafka.RewardGroup;
import dev.laurel.schemas.Notice;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * What a consumer's threads and partitions share.
 *
 * @param wantsNotices whether any handler is subscribed to notices
 * @param wanted whether a handler wants this notice
 * @param repeatWindow how many offsets back a repeated id is recognised
 * @param maxPendingBytes the most memory that a partition's unhandled messages may take
 */
public record ConsumerContext(
    RewardGroup group,
    KafkaClients clients,
    DeliveryQueue queue,
    MessageDecoder decoder,
    DeliveryFilter filter,
    WarningLog warnings,
    BooleanSupplier wantsNotices,
    Predicate<Notice> wanted,
    int repeatWindow,
    long maxPendingBytes) {}
