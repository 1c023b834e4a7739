package dev.laurel.offline.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.row.Row;
import dev.laurel.formats.row.Stamp;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows as bytes, while they wait to be sorted. Only the packer that wrote them can read them. */
final class RowPacker {
  private static final byte GOOD = 0;
  private static final byte BAD = 1;

  private static final byte TEXT = 0;
  private static final byte WORD = 1;
  private static final byte WHOLE = 2;
  private static final byte REAL = 3;
  private static final byte TRUTH = 4;
  private static final byte LIST = 5;
  private static final int MOST_WORDS = 4096;

  // Names of files, types and attributes come again and again, so they are numbered.
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> words = new ArrayList<>();
  // No character of an event takes more than five bytes here.
  private final ByteBuffer out = ByteBuffer.allocate(6 * EventLimits.LARGEST_ATTRIBUTES);

  /** Takes a good or a bad row. */
  byte[] pack(Row row) {
    out.clear().putLong(row.line());
    putWord(row.file());
    if (row instanceof Row.Bad bad) {
      out.put(BAD);
      putWord(bad.problem().reason().name());
      put(bad.problem().detail());
    } else {
      putGood((Row.Good) row);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private void putGood(Row.Good row) {
    Event event = row.event();
    out.put(GOOD).putLong(event.time());
    put(event.id());
    put(event.player());
    putWord(event.type());
    Attributes attributes = event.attributes();
    out.putShort((short) attributes.size());
    for (int i = 0; i < attributes.size(); i++) {
      putWord(attributes.name(i));
      put(attributes.value(i));
    }
    Stamp stamp = row.stamp();
    if (stamp != null) {
      out.putLong(stamp.receipt()).putLong(stamp.importId());
      if (stamp.importEnd() != null) {
        out.putLong(stamp.importEnd());
      }
    }
  }

  Row unpack(byte[] packed) {
    ByteBuffer in = ByteBuffer.wrap(packed);
    long line = in.getLong();
    var file = (String) get(in);
    if (in.get() == BAD) {
      return new Row.Bad(
          file, line, new Problem(Reason.valueOf((String) get(in)), (String) get(in)));
    }
    long time = in.getLong();
    var id = (String) get(in);
    var player = (String) get(in);
    var type = (String) get(in);
    var names = new String[in.getShort()];
    var values = new Object[names.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = (String) get(in);
      values[i] = get(in);
    }
    var attributes = new Attributes(names, values, names.length);
    Stamp stamp =
        in.hasRemaining()
            ? new Stamp(in.getLong(), in.getLong(), in.hasRemaining() ? in.getLong() : null)
            : null;
    return new Row.Good(file, line, new Event(id, player, type, time, attributes), stamp);
  }

  private void putWord(String word) {
    Integer number = numbers.get(word);
    if (number != null) {
      out.put(WORD).putShort(number.shortValue());
      return;
    }
    if (words.size() < MOST_WORDS) {
      numbers.put(word, words.size());
      words.add(word);
    }
    put(word);
  }

  private void put(Object value) {
    if (value instanceof String text) {
      byte[] bytes = text.getBytes(UTF_8);
      out.put(TEXT).putInt(bytes.length).put(bytes);
    } else if (value instanceof Long whole) {
      out.put(WHOLE).putLong(whole);
    } else if (value instanceof Double real) {
      out.put(REAL).putDouble(real);
    } else if (value instanceof Boolean truth) {
      out.put(TRUTH).put((byte) (truth ? 1 : 0));
    } else {
      var list = (List<?>) value;
      out.put(LIST).putInt(list.size());
      list.forEach(this::put);
    }
  }

  private Object get(ByteBuffer in) {
    return switch (in.get()) {
      case TEXT -> {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        yield new String(bytes, UTF_8);
      }
      case WORD -> words.get(in.getShort());
      case WHOLE -> in.getLong();
      case REAL -> in.getDouble();
      case TRUTH -> in.get() == 1;
      default -> {
        var list = new ArrayList<Object>();
        for (int left = in.getInt(); left > 0; left--) {
          list.add(get(in));
        }
        yield list;
      }
    };
  }
}
