package dev.laurel.log.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class CheckpointTest {
  private static final long NOON = 1_700_000_000_000L;
  private static final HexFormat HEX = HexFormat.of();

  private final Store store = new MemoryStore();
  private final Checkpoint checkpoint = Checkpoint.read(store);

  @Test
  void isWrittenInTheGoldenForm() throws IOException {
    checkpoint.endJournal();
    checkpoint.advance(42, NOON);
    checkpoint.extendJournal();
    checkpoint.advance(43, NOON + 5);
    checkpoint.extendJournal();
    checkpoint.applied(3);
    checkpoint.write(store);

    var lines = new ArrayList<String>();
    store.scan(
        new byte[0], (key, value) -> lines.add(HEX.formatHex(key) + " " + HEX.formatHex(value)));
    assertThat(lines).containsExactly(golden(2));
  }

  @Test
  void goldenFormIsReadBack() throws IOException {
    String[] parts = golden(2).split(" ", 2);
    store.put(HEX.parseHex(parts[0]), HEX.parseHex(parts[1]));

    assertThat(Checkpoint.read(store))
        .returns(43L, Checkpoint::offset)
        .returns(NOON + 5, Checkpoint::receipt)
        .returns(42L, Checkpoint::journalOffset)
        .returns(NOON, Checkpoint::journalReceipt)
        .returns(1L, Checkpoint::saves)
        .returns(3, Checkpoint::command);
  }

  @Test
  void firstVersionIsReadOnlyIfAllWasSaved() throws IOException {
    byte[] key = {0};
    var stored = ByteBuffer.wrap(HEX.parseHex(golden(1).split(" ", 2)[1]));
    store.put(key, stored.array());
    assertThatThrownBy(() -> Checkpoint.read(store)).hasMessageContaining("Start 0.1.0 once more");

    // Without its journal.
    store.put(key, stored.putLong(17, -1).array());
    assertThat(Checkpoint.read(store))
        .returns(43L, Checkpoint::offset)
        .returns(3, Checkpoint::command);

    // With a backfill's slices.
    store.put(key, stored.put(stored.limit() - 1, (byte) 1).array());
    assertThatThrownBy(() -> Checkpoint.read(store)).hasMessageContaining("Start 0.1.0 once more");
  }

  @Test
  void laterVersionIsRefused() {
    store.put(new byte[] {0}, new byte[] {3});

    assertThatThrownBy(() -> Checkpoint.read(store)).hasMessageContaining("version 3");
  }

  @Test
  void passesOverWhatItHasSeenButNotOverATopicMadeAnew() {
    checkpoint.advance(42, NOON);

    assertThat(checkpoint.isPast(0, NOON - 9)).isTrue();
    assertThat(checkpoint.isPast(42, NOON)).isTrue();
    assertThat(checkpoint.isPast(43, NOON - 9)).isFalse();
    assertThat(checkpoint.isPast(0, NOON + 1)).isFalse();
    checkpoint.advance(0, NOON + 1);
    assertThat(checkpoint.isPast(1, NOON + 1)).isFalse();
  }

  private String golden(int version) throws IOException {
    try (var file = getClass().getResourceAsStream("/golden/bookmark-v" + version + ".txt")) {
      return new String(file.readAllBytes(), UTF_8).strip();
    }
  }
}
