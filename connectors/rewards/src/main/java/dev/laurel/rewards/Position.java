package dev.laurel.rewards;

/**
 * How far a group has come in one partition. All that lies before it is handled, or held in the
 * group's state topic.
 *
 * @param unlocks the next offset in the unlocks topic
 * @param notices the next in the notices topic, or {@link #UNREAD}
 * @param time when the latest unlock before it was published, which is where unread notices begin
 * @param parcels how many parcels have been numbered
 */
record Position(long unlocks, long notices, long time, long parcels) {
  static final long UNREAD = -1;
  static final Position START = new Position(0, UNREAD, 0, 0);

  Position withNotices(long offset) {
    return new Position(unlocks, offset, time, parcels);
  }
}
