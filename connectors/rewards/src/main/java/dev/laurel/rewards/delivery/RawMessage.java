package dev.laurel.rewards.delivery;

/**
 * A record of the unlocks or the notices topic.
 *
 * @param player the record's key, if its value cannot be read
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to copy.
public record RawMessage(boolean notice, long offset, String player, byte[] value) {}
