package dev.laurel.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unlock that a grant or a revoke is about.
 *
 * @param player null for the owner itself
 * @param tier may be null if the achievement has only one
 * @param scope as unlocks give it: each {@code per}, then the period
 * @param owner for an achievement that has one. A player's share needs none
 */
public record Target(
    @Nullable String player,
    String achievement,
    @Nullable Integer tier,
    List<String> scope,
    @Nullable String owner) {}
