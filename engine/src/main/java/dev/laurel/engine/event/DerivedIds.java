package dev.laurel.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.state.Digests;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Ids for the rows of a file that have none. They end up in the log, and a file sent again must get
 * the same ones, so what is hashed here can never change.
 */
public final class DerivedIds {
  private static final Pattern DECIMAL =
      Pattern.compile("-?\\d{1,40}[.,]\\d{1,40}([eE][-+]?\\d\\d?)?");

  private static final Pattern DERIVED = Pattern.compile("[0-9a-f]{16}-\\d+");

  private DerivedIds() {}

  /**
   * A hash of the row's values. It leaves out what saving the file again may change: the order of
   * columns, the spelling of headings and times, the decimal mark and the case of TRUE.
   *
   * @param hashed how many attributes were the row's; the rest were unpacked from those
   */
  public static long fingerprint(Event event, int hashed, Predicate<String> envelope) {
    Attributes attributes = event.attributes();
    var fields = new ArrayList<String>(attributes.size());
    for (int i = 0; i < Math.min(hashed, attributes.size()); i++) {
      String value = plain(attributes.value(i));
      if (!value.isEmpty() && !envelope.test(attributes.name(i))) {
        fields.add(Layout.loosely(attributes.name(i)) + "=" + value);
      }
    }
    Collections.sort(fields);
    var row = new StringBuilder(event.player()).append('\0').append(event.type());
    row.append('\0').append(event.time());
    fields.forEach(field -> row.append('\0').append(field));
    return ByteBuffer.wrap(Digests.sha256(row.toString().getBytes(UTF_8))).getLong();
  }

  /** The id of a row that this many identical rows precede in its file. */
  public static String id(long fingerprint, int earlier) {
    return HexFormat.of().toHexDigits(fingerprint) + "-" + (earlier + 1L);
  }

  /** Whether an id looks like one of these. */
  public static boolean isDerived(String id) {
    return id.length() > 17 && id.charAt(16) == '-' && DERIVED.matcher(id).matches();
  }

  private static String plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(DerivedIds::plain).toList().toString();
    }
    String text = AttributeType.text(value);
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return text.toLowerCase(Locale.ROOT);
    }
    return (text.contains(".") || text.contains(",")) && DECIMAL.matcher(text).matches()
        ? new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString()
        : text;
  }
}
