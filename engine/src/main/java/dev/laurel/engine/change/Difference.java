package dev.laurel.engine.change;

import dev.laurel.engine.catalog.Catalog;
import java.util.List;

/**
 * How a catalog differs from what a game has deployed.
 *
 * @param next laid out to follow the one in force, unless there is a refusal
 * @param changes by kind, and then in catalog order. What stays as it is has no entry
 */
public record Difference(Catalog next, List<Change> changes, List<Refusal> refusals) {}
