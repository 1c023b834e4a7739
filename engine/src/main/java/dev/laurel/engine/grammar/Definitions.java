package dev.laurel.engine.grammar;

import dev.laurel.engine.achievement.Contest;
import dev.laurel.engine.achievement.Rotation;
import dev.laurel.engine.expression.ExpressionCompiler;
import dev.laurel.engine.expression.VisibleNames;
import dev.laurel.engine.measure.CustomMeasure;
import java.util.Map;
import java.util.Set;

/** What a catalog defines at its top, for its achievements to refer to. */
public record Definitions(
    EventTypes types,
    Map<String, VisibleNames.Binding> constants,
    Map<String, Rotation> rotations,
    Map<String, Contest.Pool> pools,
    Set<String> achievements,
    Map<String, CustomMeasure> plugins,
    ExpressionCompiler compiler) {}
