package dev.laurel.rewards.delivery;

/**
 * How far a group has come in one partition. Every message before it is handled, or stored in the
 * group's state topic.
 *
 * @param unlocks the next offset in the unlocks topic
 * @param notices the next in the notices topic, or {@link #UNREAD}
 * @param reversals the next in the reversals topic
 * @param time when the latest unlock before it was published, which is where unread notices begin
 * @param messages how many messages have been numbered
 */
public record GroupPosition(long unlocks, long notices, long reversals, long time, long messages) {
  static final long UNREAD = -1;
  static final GroupPosition START = new GroupPosition(0, UNREAD, 0, 0, 0);

  GroupPosition withNotices(long offset) {
    return new GroupPosition(unlocks, offset, reversals, time, messages);
  }

  GroupPosition withReversals(long offset) {
    return new GroupPosition(unlocks, notices, offset, time, messages);
  }
}
