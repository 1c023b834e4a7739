package dev.laurel.http.read;

import dev.laurel.engine.achievement.LocalizedText;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Those of a catalog's languages that a caller can read.
 *
 * @param tags the best first
 */
record Languages(List<String> tags) {
  private static final int LONGEST_HEADER = 500;
  private static final Languages ANY = new Languages(List.of());

  /** A header that cannot be read asks for nothing: a player must still get a page. */
  static Languages of(@Nullable String acceptLanguage, Collection<String> offered) {
    if (acceptLanguage == null || offered.isEmpty() || acceptLanguage.length() > LONGEST_HEADER) {
      return ANY;
    }
    List<Locale.LanguageRange> ranges;
    try {
      ranges = Locale.LanguageRange.parse(acceptLanguage.replace('_', '-'));
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      return ANY;
    }
    var tags = new LinkedHashSet<String>();
    for (Locale.LanguageRange range : ranges) {
      // For pt-PT: itself, then pt, and then pt-BR rather than another language.
      for (String wanted = range.getRange(); range.getWeight() > 0; wanted = wider(wanted)) {
        String prefix = wanted + "-";
        offered.stream().filter(wanted::equalsIgnoreCase).forEach(tags::add);
        offered.stream().filter(tag -> startsWith(tag, prefix)).forEach(tags::add);
        if (!wanted.contains("-")) {
          break;
        }
      }
    }
    return new Languages(List.copyOf(tags));
  }

  private static String wider(String range) {
    return range.substring(0, range.lastIndexOf('-'));
  }

  private static boolean startsWith(String tag, String prefix) {
    return tag.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  /** The best language that a text has, with its words; failing that, the text's first. */
  Map.Entry<String, String> choose(LocalizedText text) {
    for (String tag : tags) {
      String words = text.byLocale().get(tag);
      if (words != null) {
        return Map.entry(tag, words);
      }
    }
    return text.byLocale().entrySet().iterator().next();
  }
}
