package dev.laurel.formats.avro;

import dev.laurel.engine.event.Event;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.schemas.EventSerde;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.Refusal;
import java.time.Instant;

/** Converts between the engine's values and the Avro classes of the topics. */
public final class AvroForms {
  private static final EventSerde EVENTS = new EventSerde();

  // The published schema has no kind for a restore, and no other notice of progress reaches 100.
  private static final Integer RESTORED_PERCENT = 100;

  private AvroForms() {}

  /** The event as a value of the events topic. */
  public static byte[] encode(Event event) {
    return EVENTS.encode(toAvro(event));
  }

  public static dev.laurel.schemas.Event toAvro(Event event) {
    return new dev.laurel.schemas.Event(
        event.id(),
        event.player(),
        event.type(),
        Instant.ofEpochMilli(event.time()),
        event.attributes().toMap());
  }

  public static dev.laurel.schemas.Unlock toAvro(Unlock unlock) {
    return new dev.laurel.schemas.Unlock(
        unlock.id(),
        unlock.sequence(),
        unlock.game(),
        unlock.player(),
        unlock.owner(),
        unlock.achievement(),
        unlock.tier(),
        unlock.scope(),
        unlock.occurrence(),
        Instant.ofEpochMilli(unlock.time()),
        unlock.event(),
        unlock.progress(),
        unlock.points(),
        unlock.reward(),
        unlock.tags(),
        unlock.place(),
        unlock.cost(),
        unlock.context(),
        dev.laurel.schemas.Source.valueOf(unlock.source().name()));
  }

  public static dev.laurel.schemas.Notice toAvro(Notice notice) {
    if (notice.kind() == Notice.Kind.TAKEN_BACK) {
      return toAvro(notice.published());
    }
    boolean restored = notice.kind() == Notice.Kind.RESTORED;
    return new dev.laurel.schemas.Notice(
        restored ? NoticeKind.PROGRESS : NoticeKind.valueOf(notice.kind().name()),
        notice.sequence(),
        notice.game(),
        notice.player(),
        notice.owner(),
        notice.achievement(),
        notice.tier(),
        notice.scope(),
        Instant.ofEpochMilli(notice.time()),
        notice.event(),
        notice.progress(),
        notice.target(),
        restored ? RESTORED_PERCENT : notice.percent(),
        notice.reason() == null ? null : Refusal.valueOf(notice.reason().name()),
        notice.cost());
  }

  public static Unlock fromAvro(dev.laurel.schemas.Unlock unlock) {
    return new Unlock(
        unlock.getId(),
        unlock.getSequence(),
        unlock.getGame(),
        unlock.getPlayer(),
        unlock.getOwner(),
        unlock.getAchievement(),
        unlock.getTier(),
        unlock.getScope(),
        unlock.getOccurrence(),
        unlock.getTime().toEpochMilli(),
        unlock.getEvent(),
        (Number) unlock.getProgress(),
        unlock.getPoints(),
        unlock.getReward(),
        unlock.getTags(),
        unlock.getPlace(),
        unlock.getCost(),
        unlock.getContext(),
        Source.valueOf(unlock.getSource().name()));
  }

  public static Notice fromAvro(dev.laurel.schemas.Notice notice) {
    boolean restored = RESTORED_PERCENT.equals(notice.getPercent());
    return new Notice(
        restored ? Notice.Kind.RESTORED : Notice.Kind.valueOf(notice.getKind().name()),
        notice.getSequence(),
        notice.getGame(),
        notice.getPlayer(),
        notice.getOwner(),
        notice.getAchievement(),
        notice.getTier(),
        notice.getScope(),
        notice.getTime().toEpochMilli(),
        notice.getEvent(),
        (Number) notice.getProgress(),
        (Number) notice.getTarget(),
        restored ? null : notice.getPercent(),
        notice.getReason() == null ? null : Notice.Refusal.valueOf(notice.getReason().name()),
        notice.getCost());
  }
}
