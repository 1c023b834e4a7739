package dev.laurel.engine.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.catalog.CatalogFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogFilesTest {
  @TempDir Path folder;

  @Test
  void aFolderGivesItsYamlAndJsonFilesInNameOrder() throws IOException {
    for (String name : List.of("c.json", "a.yaml", "b.YML", "notes.txt", ".a.yaml")) {
      Files.writeString(folder.resolve(name), "\uFEFF" + name);
    }

    assertThat(CatalogFiles.read(folder))
        .extracting(CatalogFile::text)
        .containsExactly("a.yaml", "b.YML", "c.json");
  }

  @Test
  void aCatalogThatCannotBeReadSaysWhy() throws IOException {
    Path file = folder.resolve("game.yaml");
    assertThatThrownBy(() -> CatalogFiles.read(folder)).hasMessageContaining("no .yaml");
    assertThatThrownBy(() -> CatalogFiles.read(file)).hasMessageContaining("no such file");

    Files.writeString(file, "game: Zoë", ISO_8859_1);
    assertThatThrownBy(() -> CatalogFiles.read(file)).hasMessageContaining("not UTF-8");
  }
}
