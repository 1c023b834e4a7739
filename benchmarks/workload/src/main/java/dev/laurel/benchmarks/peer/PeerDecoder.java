package dev.laurel.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.benchmarks.workload.Choice;
import dev.laurel.benchmarks.workload.EventType;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.schemas.Encoding;
import java.util.Arrays;
import java.util.List;

/**
 * Reads the workload's Avro events straight from their bytes, making no string but the id and the
 * player. It knows the game's attributes in advance, as a job written for one game can. One thread.
 */
public final class PeerDecoder {
  private static final int LONG_BRANCH = 2;
  private static final int STRING_BRANCH = 4;

  private final Words types = new Words(EventType.ALL.stream().map(EventType::name).toList());
  private final List<Layout> layouts = EventType.ALL.stream().map(Layout::new).toList();
  private final int[] values = new int[4];
  private byte[] bytes = {};
  private int at;

  public GameEvent decode(byte[] record) {
    bytes = record;
    at = Encoding.SINGLE_OBJECT_HEADER;
    String id = string();
    String player = string();
    Layout layout = layouts.get(word(types));
    long time = number();
    for (long left = number(); left > 0; left = left == 1 ? number() : left - 1) {
      int slot = word(layout.names);
      values[slot] =
          switch ((int) number()) {
            case LONG_BRANCH -> (int) number();
            case STRING_BRANCH -> word(layout.choices[slot]);
            default -> throw new IllegalArgumentException("Not an event of the workload: " + id);
          };
    }
    return new GameEvent(id, player, layout.type, time, values[0], values[1], values[2], values[3]);
  }

  private long number() {
    long zigzag = 0;
    byte part = -1;
    for (int shift = 0; part < 0; shift += 7) {
      part = bytes[at++];
      zigzag |= (part & 0x7fL) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private String string() {
    int length = (int) number();
    at += length;
    return new String(bytes, at - length, length, UTF_8);
  }

  private int word(Words words) {
    int length = (int) number();
    at += length;
    return words.position(bytes, at - length, at);
  }

  private static final class Layout {
    final EventType type;
    final Words names;
    final Words[] choices;

    Layout(EventType type) {
      List<Choice> all = List.of(type.kind(), type.group(), type.subject());
      this.type = type;
      this.names =
          new Words(
              List.of(all.get(0).name(), all.get(1).name(), all.get(2).name(), type.amount()));
      this.choices = all.stream().map(choice -> new Words(choice.values())).toArray(Words[]::new);
    }
  }

  /** A hash table from a word's bytes to its position in a short list. */
  private static final class Words {
    private static final int MASK = 255;

    private final byte[][] words = new byte[MASK + 1][];
    private final int[] positions = new int[MASK + 1];

    Words(List<String> list) {
      for (int position = 0; position < list.size(); position++) {
        byte[] word = list.get(position).getBytes(UTF_8);
        int slot = slot(word, 0, word.length);
        words[slot] = word;
        positions[slot] = position;
      }
    }

    int position(byte[] bytes, int from, int to) {
      int slot = slot(bytes, from, to);
      if (words[slot] == null) {
        throw new IllegalArgumentException(
            "Not a word of the workload: " + new String(bytes, from, to - from, UTF_8));
      }
      return positions[slot];
    }

    private int slot(byte[] bytes, int from, int to) {
      int slot = (bytes[to - 2] * 31 + bytes[to - 1] + (to - from) * 97) & MASK;
      while (words[slot] != null
          && !Arrays.equals(words[slot], 0, words[slot].length, bytes, from, to)) {
        slot = (slot + 1) & MASK;
      }
      return slot;
    }
  }
}
