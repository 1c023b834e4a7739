package dev.laurel.engine.catalog;

import java.util.Map;

/** One target of an achievement, and what reaching it pays. */
public record Tier(int number, Number target, Text name, long points, Map<String, Object> reward) {}
