package dev.laurel.log.journal;

import dev.laurel.engine.state.Evictable;

/**
 * A stage that is durable without being written: what it last saved and its journal, the records
 * that it has taken since, give it back.
 */
public interface Journaled extends Evictable {
  /** Makes the state durable cheaply, by noting how far the journal reaches. */
  void mark();

  /** Makes the state durable by writing what has changed, which ends the journal. */
  @Override
  void save();

  /** Whether a save has anything to do. */
  boolean hasJournal();

  /** The work of folding the journal again, in events. */
  long journalEvents();

  /** How many records a save would write. */
  int unsaved();

  /** How many writes are put off by not saving now. */
  long spared();

  /** What the live objects may weigh, given an even share of the heap. */
  long room(long share);
}
