package dev.laurel.client;

import dev.laurel.schemas.Event;

/** An event that Kafka has stored, and its place in the events topic. */
public record Sent(Event event, int partition, long offset) {}
