package dev.laurel.engine.catalog;

import dev.laurel.engine.state.Digests;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A picture that travels as one of its catalog's files, so that every instance has it.
 *
 * @param hash of its bytes, in hex
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by hash, if at all.
public record Icon(String hash, String mediaType, byte[] bytes) {
  static final String PREFIX = "icon:";

  private static final Map<String, String> MEDIA_TYPES =
      Map.of(
          "png", "image/png",
          "jpg", "image/jpeg",
          "jpeg", "image/jpeg",
          "gif", "image/gif",
          "webp", "image/webp",
          "avif", "image/avif",
          "svg", "image/svg+xml");

  /** Null unless the path is named as a picture. */
  public static @Nullable String mediaType(String path) {
    return MEDIA_TYPES.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
  }

  /** The file that carries a picture, for the path as an {@code icon} writes it. */
  public static CatalogFile file(String path, byte[] bytes) {
    return new CatalogFile(PREFIX + path, Base64.getEncoder().encodeToString(bytes));
  }

  /** Those that a catalog carries, by the path as its {@code icon}s write it. */
  public static Map<String, Icon> in(Catalog catalog) {
    var icons = new HashMap<String, Icon>();
    for (CatalogFile file : catalog.files()) {
      Icon icon = file.carriesIcon() ? of(file) : null;
      if (icon != null) {
        icons.put(file.name().substring(PREFIX.length()), icon);
      }
    }
    return icons;
  }

  static @Nullable Icon of(CatalogFile file) {
    String type = mediaType(file.name());
    try {
      byte[] bytes = Base64.getDecoder().decode(file.text());
      String hash = HexFormat.of().formatHex(Digests.sha256(bytes), 0, 16);
      return type == null ? null : new Icon(hash, type, bytes);
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }
}
