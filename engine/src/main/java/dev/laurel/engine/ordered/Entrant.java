package dev.laurel.engine.ordered;

import static dev.laurel.engine.state.Values.longPart;
import static dev.laurel.engine.state.Values.part;
import static dev.laurel.engine.state.Values.tuple;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Values;

/**
 * A contribution, still in its stored form, with its place in the race.
 *
 * @param time its race time
 * @param serial rises with each of its player's contributions, so it stands for log order
 */
@SuppressWarnings("ArrayRecordComponent") // Only ever compared by place.
record Entrant(long time, boolean closing, String player, long serial, byte[] contribution)
    implements Comparable<Entrant> {
  private static final byte[] UNREAD = {};

  @Override
  public int compareTo(Entrant other) {
    if (time != other.time) {
      return Long.compare(time, other.time);
    }
    if (closing != other.closing) {
      return closing ? 1 : -1;
    }
    int players = Values.compareText(player, other.player);
    return players != 0 ? players : Long.compare(serial, other.serial);
  }

  /** A key that sorts the same, within a lane. */
  Object key(long lane) {
    return tuple(lane, time, closing, player, serial);
  }

  static Entrant placeOf(Object key) {
    return new Entrant(
        longPart(key, 1),
        part(key, 2, Boolean.class),
        part(key, 3, String.class),
        longPart(key, 4),
        UNREAD);
  }

  void write(ByteWriter out) {
    writePlace(out, time, closing, player, serial).writeBlock(contribution);
  }

  static ByteWriter writePlace(
      ByteWriter out, long time, boolean closing, String player, long serial) {
    return out.writeSigned(time).writeByte(closing ? 1 : 0).writeText(player).writeUnsigned(serial);
  }

  static Entrant read(ByteReader in) {
    return new Entrant(
        in.readSigned(), in.readByte() == 1, in.readText(), in.readUnsigned(), in.readBlock());
  }
}
