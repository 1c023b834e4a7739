package dev.laurel.engine.event;

import org.jspecify.annotations.Nullable;

/**
 * An attribute that rules may use.
 *
 * @param from the key, column or dotted path that holds its value
 * @param fallback its {@code default}, already of its type
 */
public record Declaration(
    String name, AttributeType type, String from, @Nullable Object fallback) {}
