package dev.laurel.engine.catalog;

import dev.laurel.engine.expression.ExpressionCompiler;
import dev.laurel.engine.expression.Names;
import dev.laurel.engine.measure.CustomMeasure;
import java.util.Map;
import java.util.Set;

/** What a catalog defines at its top, for its achievements to refer to. */
record Definitions(
    EventTypes types,
    Map<String, Names.Binding> constants,
    Map<String, Rotation> rotations,
    Map<String, Contest.Pool> pools,
    Set<String> achievements,
    Map<String, CustomMeasure> plugins,
    ExpressionCompiler compiler) {}
