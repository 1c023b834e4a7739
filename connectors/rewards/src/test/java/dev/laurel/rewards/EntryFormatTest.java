package dev.laurel.rewards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class EntryFormatTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final List<Entry> ENTRIES =
      List.of(
          new Entry.Bookmark(new Uuid(1, 2), new Position(300, 400, 1_700_000_000_000L, 7)),
          new Entry.Held(
              5,
              new Message(false, 298, "zoë", new byte[] {1, 2, 3}),
              Set.of("reward:coins", "tag:rare"),
              new Trouble(10, true, Instant.ofEpochMilli(1_700_000_000_001L), "Down.")),
          new Entry.Held(6, new Message(true, 399, "zoë", new byte[] {4}), Set.of(), null),
          new Entry.Request(5, "zoë", true));

  @Test
  void storedFormIsThatOfTheGoldenFile() throws IOException {
    List<String> golden = Files.readAllLines(Path.of("src/test/resources/golden/state-v1.hex"));

    assertThat(ENTRIES.stream().map(EntryFormatTest::write)).containsExactlyElementsOf(golden);
    assertThat(golden.stream().map(EntryFormatTest::read).toList())
        .usingRecursiveComparison()
        .isEqualTo(ENTRIES);
    assertThat(Resumption.BOOKMARKED).isEqualTo("laurel-rewards/1");
  }

  @Test
  void laterVersionStopsTheConsumerRatherThanBeingMisread() {
    assertThatThrownBy(() -> read("000000000000000000 02")).hasMessageContaining("upgrade");
  }

  @Test
  void idOfANoticeNeverChanges() {
    assertThat(Notices.id(Samples.relocked("ann", 3)))
        .isEqualTo("notice-74be0958-2719-370a-b0eb-4fff6bf1799d");
  }

  private static String write(Entry entry) {
    return HEX.formatHex(EntryFormat.key(entry.key()))
        + " "
        + HEX.formatHex(EntryFormat.value(entry));
  }

  private static Entry read(String line) {
    String[] parts = line.split(" ", 2);
    return EntryFormat.value(EntryFormat.key(HEX.parseHex(parts[0])), HEX.parseHex(parts[1]));
  }
}
