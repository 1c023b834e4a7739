package dev.laurel.topology.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.log.command.StoredJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class InstancesTest {
  @Test
  void announcementHasItsStoredForm() throws IOException {
    assertThat(
            new String(
                StoredJson.write(new Instances.Announcement(1, "laurel-a", List.of("climb"))),
                UTF_8))
        .isEqualTo(Files.readString(Path.of("src/test/resources/golden/instance-v1.json")).strip());
  }
}
