package dev.laurel.testkit.scenario;

import dev.laurel.engine.yaml.Node;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An unlock or notice that a step should cause. Fields that it leaves out may have any value. */
record ExpectedOutcome(String achievement, Map<String, Node> fields, long times) {
  boolean matches(OutcomeFields actual) {
    return achievement.equals(actual.achievement())
        && fields.entrySet().stream()
            .allMatch(
                field -> OutcomeFields.same(field.getValue(), actual.values().get(field.getKey())));
  }

  String describe() {
    var shown = new LinkedHashMap<String, @Nullable Object>();
    fields.forEach((name, node) -> shown.put(name, node.plain()));
    return shown.isEmpty() ? achievement : achievement + " " + OutcomeFields.show(shown);
  }
}
