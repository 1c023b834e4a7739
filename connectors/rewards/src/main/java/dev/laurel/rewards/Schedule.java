package dev.laurel.rewards;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/**
 * Whose turn it is: parcels go out in their order of arrival, except where their player is being
 * served or waits for a retry. Times are in nanoseconds. {@link Backlog} guards it.
 */
final class Schedule {
  /** Parcels for one call of a handler, and the line of each. */
  record Batch(List<Parcel> parcels, List<Line> lines) {}

  private static final Comparator<Line> BY_TICKET = (a, b) -> Long.compare(a.ticket, b.ticket);

  // Large unlocks make a batch of fewer.
  private static final int BATCH_BYTES = 8 << 20;

  private final TreeSet<Line> ready = new TreeSet<>(BY_TICKET);
  private final TreeSet<Line> delayed =
      new TreeSet<>(Comparator.<Line>comparingLong(line -> line.dueAt).thenComparing(BY_TICKET));
  private long tickets;

  long nextTicket() {
    return ++tickets;
  }

  void ready(Line line) {
    line.ticket = line.waiting.element().ticket;
    line.resting = false;
    ready.add(line);
  }

  void delay(Line line, long dueAt) {
    line.ticket = nextTicket();
    line.dueAt = dueAt;
    line.resting = true;
    delayed.add(line);
  }

  void remove(Line line) {
    ready.remove(line);
    delayed.remove(line);
  }

  /** When the next line can go. A retry joins the back, so that many cannot starve the others. */
  long nextDue(long now) {
    while (!delayed.isEmpty() && delayed.first().dueAt <= now) {
      Line line = delayed.pollFirst();
      line.ticket = nextTicket();
      line.resting = false;
      ready.add(line);
    }
    return !ready.isEmpty() ? now : delayed.isEmpty() ? Long.MAX_VALUE : delayed.first().dueAt;
  }

  /** Ends the waits of the parcels that have only found the destination unavailable. */
  void retryBlameless() {
    for (Line line : List.copyOf(delayed)) {
      if (line.waiting.element().trouble == null) {
        delayed.remove(line);
        ready(line);
      }
    }
  }

  /**
   * One parcel that tests whether an outage is over. The newest that has not failed is the least
   * likely to share a fault with those that have.
   */
  Batch takeProbe() {
    Line line =
        ready.descendingSet().stream()
            .filter(one -> one.failing == null)
            .findFirst()
            .orElse(ready.first());
    var batch = new Batch(new ArrayList<>(), new ArrayList<>());
    move(line, batch);
    return batch;
  }

  private void move(Line line, Batch batch) {
    ready.remove(line);
    batch.parcels().add(line.waiting.remove());
    batch.lines().add(line);
    line.out++;
    line.lane.out++;
  }

  /** At least one parcel, if a line is due. A player's may be several, in order. */
  Batch take(int most) {
    var batch = new Batch(new ArrayList<>(), new ArrayList<>());
    long bytes = 0;
    while (batch.parcels().size() < most && bytes < BATCH_BYTES && !ready.isEmpty()) {
      Line line = ready.first();
      Parcel parcel = line.waiting.element();
      if (parcel.alone && !batch.parcels().isEmpty()) {
        break;
      }
      move(line, batch);
      bytes += parcel.bytes();
      if (parcel.alone) {
        break;
      }
      if (!line.waiting.isEmpty()) {
        ready(line);
      }
    }
    for (Line line : batch.lines()) {
      if (!line.waiting.isEmpty()) {
        ready.remove(line);
      }
    }
    return batch;
  }
}
