package dev.laurel.testkit;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.play.Playthrough;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Unlock;
import java.util.ArrayList;
import java.util.List;

/** A playthrough and its outcomes, as the Avro records that reward handlers get. */
final class RecordedPlaythrough implements Outputs {
  final List<Unlock> unlocks = new ArrayList<>();
  final List<Notice> notices = new ArrayList<>();
  final List<String> problems = new ArrayList<>();
  final Playthrough game;

  RecordedPlaythrough(Catalog catalog, long present) {
    game = new Playthrough(catalog, this, present);
  }

  @Override
  public void unlock(dev.laurel.engine.outcome.Unlock unlock) {
    unlocks.add(AvroForms.toAvro(unlock));
  }

  @Override
  public void notice(dev.laurel.engine.outcome.Notice notice) {
    notices.add(AvroForms.toAvro(notice));
  }

  @Override
  public void problem(Event event, Problem problem) {
    problems.add("`%s` of %s: %s".formatted(event.type(), event.player(), problem.detail()));
  }
}
