package dev.laurel.http.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.laurel.engine.catalog.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Display;
import dev.laurel.engine.catalog.Icon;
import dev.laurel.engine.catalog.Text;
import dev.laurel.http.Wire;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One catalog's texts and icons, for callers of the same languages. For any thread. */
final class Phrasebook {
  private final Catalog catalog;
  private final Map<String, Icon> icons;
  private final Languages languages;
  private final Map<String, SerializedString> fields = new ConcurrentHashMap<>();

  Phrasebook(Catalog catalog, Map<String, Icon> icons, Languages languages) {
    this.catalog = catalog;
    this.icons = icons;
    this.languages = languages;
  }

  Catalog catalog() {
    return catalog;
  }

  String words(Text text) {
    return languages.choose(text).getValue();
  }

  String language(Text text) {
    return languages.choose(text).getKey();
  }

  Look look(Achievement achievement) {
    Display display = achievement.display();
    Icon icon = display.icon() == null ? null : icons.get(display.icon());
    return new Look(
        achievement.id(),
        words(display.name()),
        words(display.description()),
        display.icon(),
        icon == null ? null : ReadRoutes.ICONS + icon.hash(),
        display.tags(),
        display.hidden() ? true : null);
  }

  /** The {@link #look} as the first fields of a JSON object, up to the comma after the last. */
  SerializedString lookFields(Achievement achievement) {
    SerializedString known = fields.get(achievement.id());
    if (known == null) {
      byte[] object = Wire.bytes(look(achievement));
      known = new SerializedString(new String(object, 1, object.length - 2, UTF_8) + ",");
      fields.put(achievement.id(), known);
    }
    return known;
  }
}
