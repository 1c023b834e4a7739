package dev.laurel.topology.task;

import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outcome;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Lineage;
import dev.laurel.formats.avro.AvroForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Truncates what is too large for a Kafka record. */
final class Truncation {
  static final int LONGEST = 4096;

  private static final int MOST_SCOPE_PARTS = 32;

  private Truncation() {}

  static Outcome of(Outcome outcome) {
    if (outcome instanceof Unlock unlock) {
      var avro = AvroForms.toAvro(unlock);
      avro.setContext(Map.of());
      avro.setScope(of(unlock.scope()));
      avro.setOwner(unlock.owner() == null ? null : of(unlock.owner()));
      return AvroForms.fromAvro(avro);
    }
    var notice = (Notice) outcome;
    var avro = AvroForms.toAvro(notice);
    avro.setScope(of(notice.scope()));
    avro.setOwner(notice.owner() == null ? null : of(notice.owner()));
    return AvroForms.fromAvro(avro);
  }

  /** No zone has so long a name, whole or cut. */
  static Lineage of(Lineage lineage) {
    var zone = new ArrayList<@Nullable Object>();
    lineage.zone().forEach(value -> zone.add(value instanceof String text ? of(text) : value));
    return new Lineage(lineage.achievements(), zone, lineage.origin(), lineage.parts());
  }

  private static List<String> of(List<String> scope) {
    return scope.stream().limit(MOST_SCOPE_PARTS).map(Truncation::of).toList();
  }

  static String of(String text) {
    return text.length() <= LONGEST ? text : text.substring(0, LONGEST);
  }

  /** Says that this outcome was cut. */
  static Problem report(Outcome outcome) {
    return new Problem(
        Reason.SKIPPED,
        ("An unlock or notice of `%s` was over %,d bytes, so it was published without its"
                + " context and with long scope values cut. Capture less.")
            .formatted(outcome.achievement(), Publisher.LARGEST_VALUE));
  }
}
