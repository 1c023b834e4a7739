package dev.laurel.topology.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.log.command.StoredJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProvenanceTest {
  @Test
  void hasItsStoredForm() throws IOException {
    var provenance =
        new Provenance(
            1,
            Map.of("zoo.events", "AAAAAAAAAAEAAAAAAAAAAg"),
            List.of(1_700_000_000_000L, 1_700_000_000_001L),
            3,
            List.of());

    assertThat(new String(StoredJson.write(provenance), UTF_8))
        .isEqualTo(
            Files.readString(Path.of("src/test/resources/golden/provenance-v1.json")).strip());
  }
}
