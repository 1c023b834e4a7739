package dev.laurel.engine.outcome;

/**
 * An order to withdraw a payment. An unlock is taken back at most once; paid again, it is the next
 * occurrence.
 *
 * @param unlock as it was paid, with its id, sequence and reward
 * @param time when it was taken back, in epoch milliseconds
 * @param command the sequence of the command that led to it
 */
public record TakeBack(Unlock unlock, long time, int command) {}
