package dev.laurel.engine.achievement;

import java.util.Map;

/** One target of an achievement, and what reaching it pays. */
public record Tier(
    int number, Number target, LocalizedText name, long points, Map<String, Object> reward) {}
