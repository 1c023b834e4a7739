package dev.laurel.engine.state;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of {@link Values}: a tag, then what it announces. */
public final class ValueCodec {
  private static final int NULL = 0;
  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int LONG = 3;
  private static final int DOUBLE = 4;
  private static final int DECIMAL = 5;
  private static final int TEXT = 6;
  private static final int TUPLE = 7;
  private static final int TABLE = 8;
  // Tags from here up are themselves the numbers 0, 1, 2 and so on.
  private static final int SMALL = 32;

  private ValueCodec() {}

  public static void write(ByteWriter out, @Nullable Object value) {
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof Long whole) {
      if (whole >= 0 && whole < 256 - SMALL) {
        out.writeByte(SMALL + whole.intValue());
      } else {
        out.writeByte(LONG).writeSigned(whole);
      }
    } else if (value instanceof String text) {
      out.writeByte(TEXT).writeText(text);
    } else if (value instanceof Boolean truth) {
      out.writeByte(truth ? TRUE : FALSE);
    } else if (value instanceof Double real) {
      out.writeByte(DOUBLE).writeFixed(Double.doubleToLongBits(real));
    } else if (value instanceof Table table) {
      table.write(out.writeByte(TABLE));
    } else if (value instanceof BigDecimal big) {
      out.writeByte(DECIMAL).writeSigned(big.scale()).writeBlock(big.unscaledValue().toByteArray());
    } else if (value instanceof List<?> parts) {
      out.writeByte(TUPLE).writeUnsigned(parts.size());
      for (int i = 0; i < parts.size(); i++) {
        write(out, parts.get(i));
      }
    } else {
      throw new IllegalArgumentException(
          "State cannot hold a "
              + value.getClass().getName()
              + ". Use Long, Double, BigDecimal, Boolean, String, List or Table.");
    }
  }

  /** Reads a value that holds no table. */
  public static @Nullable Object read(ByteReader in) {
    return read(in, null);
  }

  static @Nullable Object read(ByteReader in, @Nullable Holder holder) {
    int tag = in.readByte();
    return switch (tag) {
      case NULL -> null;
      case FALSE -> false;
      case TRUE -> true;
      case LONG -> in.readSigned();
      case DOUBLE -> Double.longBitsToDouble(in.readFixed());
      case DECIMAL -> {
        int scale = (int) in.readSigned();
        yield new BigDecimal(new BigInteger(in.readBlock()), scale);
      }
      case TEXT -> in.readText();
      case TUPLE -> {
        var parts = new Object[in.readCount()];
        for (int i = 0; i < parts.length; i++) {
          parts[i] = read(in, holder);
        }
        yield Values.tuple(parts);
      }
      case TABLE -> Table.read(in, requireNonNull(holder));
      default -> (long) (tag - SMALL);
    };
  }

  /** {@link Values#compare} of the key here and another, mostly without making an object of it. */
  static int compare(ByteReader in, Object key) {
    int start = in.position();
    int tag = in.readByte();
    if (tag == TEXT && key instanceof String text) {
      return in.compareText(text);
    }
    if ((tag == LONG || tag >= SMALL) && key instanceof Long whole) {
      return Long.compare(tag == LONG ? in.readSigned() : tag - SMALL, whole);
    }
    if (tag == TUPLE && !Values.isScalar(key)) {
      List<?> parts = (List<?>) key;
      int size = in.readCount();
      for (int i = 0; i < Math.min(size, parts.size()); i++) {
        int order = compare(in, parts.get(i));
        if (order != 0) {
          return order;
        }
      }
      return size - parts.size();
    }
    return Values.compare(requireNonNull(read(in.seek(start))), key);
  }

  static void skipKey(ByteReader in) {
    int start = in.position();
    int tag = in.readByte();
    if (tag == TEXT) {
      in.skipText();
    } else if (tag == LONG) {
      in.readUnsigned();
    } else if (tag == TUPLE) {
      for (int left = in.readCount(); left > 0; left--) {
        skipKey(in);
      }
    } else if (tag < SMALL) {
      read(in.seek(start));
    }
  }
}
