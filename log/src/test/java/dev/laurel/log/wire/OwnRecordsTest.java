package dev.laurel.log.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.shuffle.Result;
import dev.laurel.formats.avro.AvroForms;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Laurel itself appends to the events topic, where it stays for ever. */
class OwnRecordsTest {
  private static final Entry.Settled SETTLED =
      new Entry.Settled(
          new Result.Reported(
              "3:7",
              new Event("e1", "zoë", "kill", 1_700_000_000_000L, Attributes.NONE),
              new Problem(Reason.TOO_LATE, "Late.")),
          4);

  private final ResultSeal seal = new ResultSeal("zoo", "c0de");

  @Test
  void storedFormsAreTheGoldenOnes() throws IOException {
    try (var file = getClass().getResourceAsStream("/golden/own-records-v2.hex")) {
      List<String> golden = new String(file.readAllBytes(), UTF_8).lines().toList();
      assertThat(
              Stream.of(
                      new Pointer(3, "00ff").encode(),
                      Heartbeat.encode(),
                      AvroForms.encode(ResultSeal.envelope(SETTLED.result())),
                      seal.seal(SETTLED).value())
                  .map(HexFormat.of()::formatHex))
          .isEqualTo(golden);
      assertThat(seal.open(HexFormat.of().parseHex(golden.get(3)))).isEqualTo(SETTLED);
    }
  }

  @Test
  void resultOfVersionOneStillOpens() throws IOException {
    try (var file = getClass().getResourceAsStream("/golden/own-records-v1.hex")) {
      String sealed = new String(file.readAllBytes(), UTF_8).lines().toList().get(3);
      assertThat(seal.open(HexFormat.of().parseHex(sealed))).isEqualTo(SETTLED);
    }
  }

  @Test
  void sealThatIsChangedCutOrAnotherGamesDoesNotOpen() {
    byte[] sealed = seal.seal(SETTLED).value();
    for (int at = 0; at < sealed.length; at++) {
      byte[] changed = sealed.clone();
      changed[at] ^= 2;
      assertThat(seal.open(changed)).isNull();
      assertThat(seal.open(Arrays.copyOf(sealed, at))).isNull();
    }
    assertThat(new ResultSeal("zoo", "c0df").open(sealed)).isNull();
    assertThat(seal.open(null)).isNull();
  }
}
