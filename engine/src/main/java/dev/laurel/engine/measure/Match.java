package dev.laurel.engine.measure;

import org.jspecify.annotations.Nullable;

/**
 * An event that matched a stat.
 *
 * @param term what {@link Measure#term} read from it
 * @param time the event's, in epoch milliseconds
 * @param key its {@code by} key
 * @param steps for a sequence, one bit for each step that it matched
 */
public record Match(Object term, long time, @Nullable Object key, long steps) {}
