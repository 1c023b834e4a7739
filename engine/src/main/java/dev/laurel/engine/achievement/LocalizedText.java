package dev.laurel.engine.achievement;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Words for players, by language tag. The first entry is the fallback. */
public record LocalizedText(Map<String, String> byLocale) {
  public static LocalizedText of(String words) {
    return new LocalizedText(Map.of("und", words));
  }

  public String in(Locale locale) {
    String tag =
        Locale.lookupTag(
            List.of(new Locale.LanguageRange(locale.toLanguageTag())), byLocale.keySet());
    return tag == null ? toString() : byLocale.getOrDefault(tag, toString());
  }

  @Override
  public String toString() {
    return byLocale.values().iterator().next();
  }
}
