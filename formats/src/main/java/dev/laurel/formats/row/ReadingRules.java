package dev.laurel.formats.row;

import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.Layout;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the files beforehand.
 *
 * @param declared the catalog's attributes by event type, which tell what a table's cells hold
 * @param decimal settles 1,234 in a table; null goes by the file's other numbers
 */
public record ReadingRules(
    Layout layout, Map<String, List<Declaration>> declared, @Nullable DecimalMark decimal) {}
