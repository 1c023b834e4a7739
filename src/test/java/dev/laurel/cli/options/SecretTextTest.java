package dev.laurel.cli.options;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretTextTest {
  @TempDir private Path folder;

  @Test
  void whatAnEditorAddsIsLeftOut() throws IOException {
    Path file = Files.writeString(folder.resolve("secret"), "\uFEFF sésame \r\n");

    assertThat(SecretText.read(file, "UNUSED")).isEqualTo(" sésame ");
  }

  @Test
  void anotherEncodingIsRefusedWithoutShowingTheSecret() throws IOException {
    Path file = Files.writeString(folder.resolve("secret"), "sesame", UTF_16);

    assertThatThrownBy(() -> SecretText.read(file, "UNUSED"))
        .hasMessageContaining("not UTF-8")
        .hasMessageNotContaining("sesame");
  }
}
