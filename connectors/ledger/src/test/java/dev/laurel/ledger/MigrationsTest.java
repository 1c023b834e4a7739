package dev.laurel.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MigrationsTest {
  @Test
  void releasedMigrationsNeverChange() throws IOException {
    List<String> golden = Files.readAllLines(Path.of("src/test/resources/golden/migrations.txt"));

    assertThat(golden).hasSize(Migrations.LATEST);
    for (String line : golden) {
      String name = line.substring(0, line.indexOf(' '));
      byte[] script = Migrations.script(name).replace("\r", "").getBytes(UTF_8);
      assertThat(name + " " + UUID.nameUUIDFromBytes(script)).isEqualTo(line);
    }
  }
}
