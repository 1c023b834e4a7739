package dev.laurel.rewards;

/**
 * What a consumer's partitions have in common.
 *
 * @param repeatWindow how many offsets back a repeated id is recognised
 * @param holdBytes the most that a partition's unhandled parcels may take
 */
record Delivery(
    Group group,
    Backlog backlog,
    Recipient recipient,
    Decoder decoder,
    Warnings warnings,
    int repeatWindow,
    long holdBytes) {}
