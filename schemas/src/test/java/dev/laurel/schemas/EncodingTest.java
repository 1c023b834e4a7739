package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The encodings beside the default. */
class EncodingTest {
  private final UnlockSerde json = new UnlockSerde(Encoding.JSON);

  static Stream<Arguments> samples() {
    return Stream.of(
        sample("event", EventSerde::new, Samples.event()),
        sample("unlock", UnlockSerde::new, Samples.unlock()),
        sample("reversal", ReversalSerde::new, Samples.reversal()),
        sample("notice", NoticeSerde::new, Samples.notice()),
        sample("reject", RejectSerde::new, Samples.reject()));
  }

  private static <T extends SpecificRecordBase> Arguments sample(
      String name, Function<Encoding, RecordSerde<T>> serde, T record) {
    return Arguments.of(name, serde, record);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  <T extends SpecificRecordBase> void jsonStaysAsItIsAndAnySerdeReadsIt(
      String name, Function<Encoding, RecordSerde<T>> serde, T record) throws IOException {
    String golden = golden(name + "-v1.json");

    assertThat(new String(serde.apply(Encoding.JSON).encode(record), UTF_8)).isEqualTo(golden);
    assertThat(serde.apply(Encoding.SINGLE_OBJECT).decode(golden.getBytes(UTF_8)))
        .isEqualTo(record);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  <T extends SpecificRecordBase> void registryFormatIsAZeroTheIdAndTheSameAvro(
      String name, Function<Encoding, RecordSerde<T>> serde, T record) throws IOException {
    byte[] value = serde.apply(new Encoding.Registered(0x01_80_02_ff)).encode(record);

    assertThat(HexFormat.of().formatHex(value))
        .isEqualTo(
            "00018002ff" + golden(name + ".hex").substring(2 * Encoding.SINGLE_OBJECT_HEADER));
    assertThat(Encoding.schemaId(value)).isEqualTo(0x01_80_02_ff);
    assertThat(serde.apply(Encoding.SINGLE_OBJECT).decode(value)).isEqualTo(record);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  <T extends SpecificRecordBase> void damageGivesARecordOrASerializationException(
      String name, Function<Encoding, RecordSerde<T>> serdes, T record) {
    var random = new Random(1);
    for (Encoding encoding : List.of(Encoding.JSON, new Encoding.Registered(7))) {
      RecordSerde<T> serde = serdes.apply(encoding);
      byte[] whole = serde.encode(record);
      for (int length = 0; length < whole.length; length++) {
        byte[] cut = Arrays.copyOf(whole, length);
        assertThatThrownBy(() -> serde.decode(cut)).isInstanceOf(SerializationException.class);
        byte[] changed = whole.clone();
        changed[length] = (byte) random.nextInt(128);
        try {
          assertThat(serde.decode(changed)).isNotNull();
        } catch (SerializationException refused) {
          assertThat(refused).hasMessageContaining(record.getSchema().getName());
        }
      }
    }
  }

  @Test
  void jsonKeepsWholeNumbersAndRealsApartAndLosesNoDigit() {
    Unlock unlock = Samples.unlock();
    unlock.setProgress(Double.POSITIVE_INFINITY);
    unlock.setReward(Map.of("whole", Long.MAX_VALUE, "real", 3.0, "tiny", 1e-300, "text", "3"));

    assertThat(json.decode(json.encode(unlock))).isEqualTo(unlock);
  }

  @Test
  void jsonMayGainAKeyButNotChangeItsVersion() throws IOException {
    String golden = golden("unlock-v1.json");

    assertThat(json.decode(golden.replace("\"id\"", "\"new\":[],\"id\"").getBytes(UTF_8)))
        .isEqualTo(Samples.unlock());
    assertThatThrownBy(
            () -> json.decode(golden.replace("\"version\":1", "\"version\":2").getBytes(UTF_8)))
        .hasMessageContaining("not version 1");
  }

  @Test
  void aNoticeIsNoUnlockInAnyEncoding() {
    for (Encoding encoding : List.of(Encoding.JSON, new Encoding.Registered(7))) {
      byte[] notice = new NoticeSerde(encoding).encode(Samples.notice());

      assertThatThrownBy(() -> json.decode(notice)).isInstanceOf(SerializationException.class);
    }
  }

  private static String golden(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/golden", name)).strip();
  }
}
