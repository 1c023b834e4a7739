package dev.laurel.engine.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Icon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IconFilesTest {
  @TempDir private Path root;
  private Path game;

  @BeforeEach
  void makeFolders() throws IOException {
    game = Files.createDirectories(root.resolve("game/art")).getParent();
  }

  @Test
  void picturesBesideTheCatalogTravelWithIt() throws IOException {
    Files.write(game.resolve("art/Gold cup.PNG"), new byte[] {1, 2, -3});

    Map<String, Icon> icons = icons("art/Gold cup.PNG", "art\\Gold cup.PNG", "./art/Gold cup.PNG");

    assertThat(icons).hasSize(3);
    assertThat(icons.values())
        .allSatisfy(icon -> assertThat(icon.bytes()).containsExactly(1, 2, -3))
        .allMatch(icon -> icon.mediaType().equals("image/png"));
  }

  @Test
  void nothingButAPictureInTheCatalogsFolderIsRead() throws IOException {
    Path outside = Files.writeString(root.resolve("outside.png"), "private");
    Files.createSymbolicLink(game.resolve("link.png"), outside);
    Path notes = Files.writeString(game.resolve("notes.txt"), "private");
    Files.createSymbolicLink(game.resolve("notes.png"), notes);
    Files.writeString(game.resolve("page.html"), "<p>");

    assertThat(
            icons(
                "../outside.png",
                outside.toString(),
                "link.png",
                "notes.png",
                "page.html",
                "absent.png",
                "https://cdn.example/a.png"))
        .isEmpty();
  }

  private Map<String, Icon> icons(String... paths) throws IOException {
    var yaml = new StringBuilder("game: g\nevents: {fed: {}}\nachievements:\n");
    for (int i = 0; i < paths.length; i++) {
      yaml.append("  a%d: {event: fed, icon: '%s'}\n".formatted(i, paths[i]));
    }
    return Icon.in(
        Catalog.load(CatalogFiles.read(Files.writeString(game.resolve("g.yaml"), yaml))));
  }
}
