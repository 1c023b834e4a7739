package dev.laurel.engine.event;

import static dev.laurel.engine.event.BadEventException.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists in brackets or braces, as JSON, Python, NumPy and databases print them. */
public final class PrintedLists {
  private static final Set<String> NO_VALUE = Set.of("null", "NULL", "None", "nan", "NaN", "<NA>");
  private static final Pattern NUMPY_SCALAR = Pattern.compile("\\bnp\\.\\w++\\(");
  private static final Pattern UNQUOTED_BY_NUMPY =
      Pattern.compile("[-+]?\\d++(\\.\\d*+)?([eE][-+]?\\d++)?|True|False|None|nan|\\.\\.\\.");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|.)");

  private record Element(String text, boolean quoted) {}

  private PrintedLists() {}

  /**
   * The elements between the text's first and last characters.
   *
   * @throws BadEventException if NumPy has left some out
   */
  public static List<String> elements(String printed) {
    String inner = printed.substring(1, printed.length() - 1).strip();
    List<Element> elements = split(inner, ' ');
    boolean byNumpy =
        elements.stream()
            .allMatch(one -> one.quoted() || UNQUOTED_BY_NUMPY.matcher(one.text()).matches());
    if (byNumpy && elements.size() > 1 && elements.contains(new Element("...", false))) {
      throw new BadEventException(
          Reason.UNREADABLE,
          "The list " + quote(printed) + " was shortened when it was printed. Write it as JSON.");
    }
    if (!byNumpy) {
      elements = separated(inner);
    }
    return elements.stream()
        .filter(one -> one.quoted() || !NO_VALUE.contains(one.text()))
        .map(Element::text)
        .toList();
  }

  /** A bar or a semicolon outside quotes shows that commas are part of the elements. */
  private static List<Element> separated(String inner) {
    List<Element> byCommas = split(inner, ',');
    for (String separator : List.of("|", ";")) {
      if (byCommas.stream().anyMatch(one -> !one.quoted() && one.text().contains(separator))) {
        return split(inner, separator.charAt(0));
      }
    }
    return byCommas;
  }

  /** A space for a separator stands for any white space. */
  private static List<Element> split(String text, char separator) {
    var elements = new ArrayList<Element>();
    Matcher wrapper = NUMPY_SCALAR.matcher(text);
    for (int at = 0; at < text.length(); at++) {
      if (isSpace(text.charAt(at))) {
        continue;
      }
      int start = wrapper.region(at, text.length()).lookingAt() ? wrapper.end() : at;
      int closing = closingQuote(text, start);
      int end = nextSeparator(text, Math.max(start, closing), separator);
      String bare = text.substring(start, end).strip();
      bare = start > at && bare.endsWith(")") ? bare.substring(0, bare.length() - 1) : bare;
      if (closing == start + bare.length() - 1 && closing > start) {
        elements.add(new Element(unescaped(bare.substring(1, bare.length() - 1)), true));
      } else if (!bare.isEmpty()) {
        elements.add(new Element(bare, false));
      }
      at = end;
    }
    return elements;
  }

  /** -1 unless a quote opens here, and is closed. */
  private static int closingQuote(String text, int start) {
    char quote = start < text.length() ? text.charAt(start) : ' ';
    for (int at = start + 1; (quote == '"' || quote == '\'') && at < text.length(); at++) {
      if (text.charAt(at) == '\\') {
        at++;
      } else if (text.charAt(at) == quote) {
        return at;
      }
    }
    return -1;
  }

  private static int nextSeparator(String text, int from, char separator) {
    int at = from;
    while (at < text.length()
        && !(separator == ' ' ? isSpace(text.charAt(at)) : text.charAt(at) == separator)) {
      at++;
    }
    return at;
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private static String unescaped(String quoted) {
    return ESCAPE
        .matcher(quoted)
        .replaceAll(escape -> Matcher.quoteReplacement(meaning(escape.group(1))));
  }

  private static String meaning(String code) {
    return switch (code) {
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "b" -> "\b";
      case "f" -> "\f";
      case "\\", "/", "'", "\"" -> code;
      default ->
          code.length() > 2
              ? Character.toString(Integer.parseInt(code.substring(1), 16))
              : "\\" + code;
    };
  }
}
