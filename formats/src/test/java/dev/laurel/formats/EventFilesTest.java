package dev.laurel.formats;

import static dev.laurel.formats.JsonFilesTest.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.FingerprintCounts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventFilesTest {
  private static final String TWO_ALIKE =
      "player,type,time,km\nann,race,2026-01-01,1\nann,race,2026-01-01,1\n";

  @TempDir Path folder;

  @Test
  void identicalRowsGetIdsOfTheirOwnThatStayWhenTheFileGrows() {
    List<String> before = Reading.ofStream(TWO_ALIKE).ids();
    List<String> grown =
        Reading.ofStream(
                TWO_ALIKE.replace("km\n", "km\nbob,race,2026-01-01,1\n")
                    + "ann,race,2026-01-01,1\n")
            .ids();

    assertThat(grown).hasSize(4).doesNotHaveDuplicates().containsSequence(before);
  }

  @Test
  void identicalRowsAreCountedInEachFileByItself() throws IOException {
    Input file = Input.of(Files.writeString(folder.resolve("races.csv"), TWO_ALIKE));
    List<String> ids = Reading.of(Reading.RULES, file, file).ids();

    assertThat(ids.subList(0, 2)).isEqualTo(ids.subList(2, 4));
  }

  @Test
  void countsOfIdenticalRowsSurviveTheMoveOffTheHeap() {
    var occurrences = new FingerprintCounts();
    for (int round = 0; round < 2; round++) {
      assertThat(
              new SplittableRandom(1)
                  .longs(2_000_000)
                  .mapToInt(occurrences::count)
                  .distinct()
                  .toArray())
          .containsExactly(round);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Timeout(20)
  void aStreamGivesEachRowAsItComes(boolean table) throws IOException {
    Pipe pipe = Pipe.open();
    Input stream = Input.of("in", Channels.newInputStream(pipe.source()));
    try (var sink = pipe.sink();
        var rows = new EventFiles(List.of(stream), Reading.RULES)) {
      sink.write(ByteBuffer.wrap((table ? "id,player,type,time\n" : "").getBytes(UTF_8)));
      for (int id = 1; id <= 3; id++) {
        assertThat(rows.ready()).isFalse();
        String line = table ? id + ",ann,race,2026-01-01" : event(id);
        sink.write(ByteBuffer.wrap((line + "\n").getBytes(UTF_8)));

        assertThat(new Reading(rows.next()).ids()).containsExactly(String.valueOf(id));
      }
    }
  }

  @Test
  void everyMemberOfAGzipStreamIsRead() throws IOException {
    var members = new ByteArrayOutputStream();
    members.writeBytes(Reading.gzip(event(1) + "\n"));
    members.writeBytes(Reading.gzip(event(2) + "\n"));
    var slowly =
        new ByteArrayInputStream(members.toByteArray()) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, 1));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };

    assertThat(Reading.of(Reading.RULES, Input.of("in", slowly)).ids()).containsExactly("1", "2");
  }

  @Test
  void aFileThatIsCutOffIsReportedAndTheNextGoesOn() throws IOException {
    byte[] whole =
        Reading.gzip(
            IntStream.range(0, 5000).mapToObj(JsonFilesTest::event).collect(joining("\n")));
    Path cut = Files.write(folder.resolve("cut.gz"), Arrays.copyOf(whole, whole.length / 2));
    Path next = Files.writeString(folder.resolve("next.jsonl"), event("last"));

    Reading both = Reading.of(Reading.RULES, Input.of(cut), Input.of(next));

    assertThat(both.ids()).startsWith("0", "1").endsWith("last");
    assertThat(both.problems())
        .singleElement()
        .asString()
        .startsWith(both.ids().size() + ": The file ends too early");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n\n", "[]", "player,type,time\n"})
  void anEmptyFileHasNoRows(String text) {
    assertThat(Reading.ofStream(text).rows()).isEmpty();
  }

  @Test
  void whatIsNoFileOfEventsIsRefusedByName() {
    assertThatThrownBy(() -> Input.of(folder.resolve("gone.csv")))
        .hasMessageContainingAll("gone.csv", "no such file");
    assertThatThrownBy(() -> Input.of(folder)).hasMessageContaining("a folder");
    assertThatThrownBy(() -> Reading.ofStream("PK\3\4")).hasMessageContaining("Save it as CSV");
    assertThatThrownBy(() -> Reading.ofStream("ORC\0\0")).hasMessageContaining("No header has");
  }
}
