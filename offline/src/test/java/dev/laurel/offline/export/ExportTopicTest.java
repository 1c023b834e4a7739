package dev.laurel.offline.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;

class ExportTopicTest {
  /** An export goes on from what these say. */
  @Test
  void groupAndOriginAreTheGoldenOnes() throws IOException {
    var topic = new ExportTopic(Map.of(), new Topics("zoo"), "out", "74a76031");
    Header origin = topic.origin(42);

    assertThat(Files.readAllLines(Path.of("src/test/resources/golden/export-origin-v1.txt")))
        .containsExactly(
            topic.group() + " " + origin.key() + " " + new String(origin.value(), UTF_8));
  }
}
