package dev.laurel.engine.file;

import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.catalog.Icon;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.Node;
import dev.laurel.engine.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads the image files that a catalog names as icons. Other icons, such as URLs, are left alone.
 */
public final class IconFiles {
  // A catalog and its icons, in Base64, must fit in one command.
  public static final int LARGEST = 256 << 10;
  public static final int LARGEST_IN_ALL = 4 << 20;

  private IconFiles() {}

  /** Those that lie in or under the catalog's folder, in name order. */
  static List<CatalogFile> read(Path folder, List<CatalogFile> catalog) {
    var icons = new ArrayList<CatalogFile>();
    int room = LARGEST_IN_ALL;
    for (String path : named(catalog)) {
      byte[] bytes = read(folder, path);
      if (bytes != null && bytes.length <= room) {
        room -= bytes.length;
        icons.add(Icon.file(path, bytes));
      }
    }
    return icons;
  }

  /** Whether an {@code icon} is written as the path of a picture, and not as an address. */
  public static boolean isPicturePath(String icon) {
    return Icon.mediaType(icon) != null && !icon.contains("://") && !icon.startsWith("/");
  }

  // Errors in the YAML are ignored here. The catalog reader reports them.
  private static Set<String> named(List<CatalogFile> catalog) {
    var paths = new TreeSet<String>();
    for (CatalogFile file : catalog) {
      if (!file.text().contains("icon")) {
        continue;
      }
      for (Node document : YamlReader.read(file.name(), file.text(), new Errors())) {
        if (document instanceof Node.Mapping top
            && top.get("achievements") instanceof Node.Mapping achievements) {
          for (String id : achievements.entries().keySet()) {
            if (achievements.get(id) instanceof Node.Mapping achievement
                && achievement.get("icon") instanceof Node.Scalar icon
                && isPicturePath(icon.text())) {
              paths.add(icon.text());
            }
          }
        }
      }
    }
    return paths;
  }

  /** Whatever is read here is served to anyone, so neither `..` nor a link may lead elsewhere. */
  private static byte @Nullable [] read(Path folder, String path) {
    try {
      Path file = folder.resolve(path.replace('\\', '/')).toRealPath();
      boolean fit =
          file.startsWith(folder.toRealPath())
              && Icon.mediaType(file.toString()) != null
              && Files.isRegularFile(file)
              && Files.size(file) <= LARGEST;
      return fit ? Files.readAllBytes(file) : null;
    } catch (IOException | InvalidPathException absent) {
      return null;
    }
  }
}
