package dev.laurel.topology.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStateTest {
  @Test
  void storesInDoubtGoButTheInstanceKeepsBothItsNames(@TempDir Path folder) throws IOException {
    LocalState before = LocalState.open(folder, "laurel.zoo", "c0de", null);
    String member = before.memberId();
    Path task = Files.createDirectories(folder.resolve("laurel.zoo/0_0/rocksdb"));
    Path process = Files.createFile(folder.resolve("laurel.zoo/kafka-streams-process-metadata"));
    before.setInDoubt(true);

    LocalState after = LocalState.open(folder, "laurel.zoo", "c0de", null);

    assertThat(task).doesNotExist();
    assertThat(process).exists();
    assertThat(after.memberId()).isEqualTo(member);
  }
}
