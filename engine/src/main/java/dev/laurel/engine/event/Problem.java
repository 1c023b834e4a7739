package dev.laurel.engine.event;

/**
 * What is wrong with an event.
 *
 * @param detail one sentence: what was found, and how to mend it
 */
public record Problem(Reason reason, String detail) {}
