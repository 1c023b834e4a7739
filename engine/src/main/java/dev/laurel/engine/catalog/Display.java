package dev.laurel.engine.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an achievement is shown. Without a name of its own it goes by its id. */
public record Display(
    Text name, Text description, @Nullable String icon, List<String> tags, boolean hidden) {}
