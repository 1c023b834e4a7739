package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SerdeTest {
  private final EventSerde events = new EventSerde();

  static Stream<Arguments> samples() {
    return Stream.of(
        Arguments.of("event", new EventSerde(), Samples.event()),
        Arguments.of("unlock", new UnlockSerde(), Samples.unlock()),
        Arguments.of("reversal", new ReversalSerde(), Samples.reversal()),
        Arguments.of("notice", new NoticeSerde(), Samples.notice()),
        Arguments.of("reject", new RejectSerde(), Samples.reject()));
  }

  /** If this fails, records on users' topics can no longer be read: keep the old schema too. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  <T extends SpecificRecordBase> void storedFormStaysAsItIs(
      String name, RecordSerde<T> serde, T record) throws IOException {
    String golden = Files.readString(Path.of("src/test/resources/golden", name + ".hex")).strip();

    assertThat(HexFormat.of().formatHex(serde.encode(record))).isEqualTo(golden);
    assertThat(serde.decode(HexFormat.of().parseHex(golden))).isEqualTo(record);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  <T extends SpecificRecordBase> void everyFieldIsDocumented(
      String name, RecordSerde<T> serde, T record) {
    assertThat(record.getSchema().getFields()).allSatisfy(f -> assertThat(f.doc()).isNotBlank());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  <T extends SpecificRecordBase> void recordCutShortOrPaddedIsRefused(
      String name, RecordSerde<T> serde, T record) {
    byte[] whole = serde.encode(record);
    for (int length = 0; length <= whole.length + 1; length++) {
      byte[] changed = Arrays.copyOf(whole, length);
      if (length != whole.length) {
        assertThatThrownBy(() -> serde.decode(changed)).isInstanceOf(SerializationException.class);
      }
    }
  }

  @Test
  void bytesAreThoseOfAvrosOwnWriter() throws IOException {
    assertThat(ByteBuffer.wrap(new UnlockSerde().encode(Samples.unlock())))
        .isEqualTo(Samples.unlock().toByteBuffer());
    assertThat(ByteBuffer.wrap(new NoticeSerde().encode(Samples.notice())))
        .isEqualTo(Samples.notice().toByteBuffer());
    assertThat(ByteBuffer.wrap(new RejectSerde().encode(Samples.reject())))
        .isEqualTo(Samples.reject().toByteBuffer());

    var random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      Event event = randomEvent(random);
      byte[] bytes = events.encode(event);
      assertThat(ByteBuffer.wrap(bytes)).isEqualTo(event.toByteBuffer());
      assertThat(events.decode(bytes)).isEqualTo(event);
    }
  }

  @Test
  void declaredLengthsAllocateNoMoreThanTheInputHolds() {
    byte[] empty = events.encode(new Event("i", "p", "t", Instant.EPOCH, Map.of()));
    String header = HexFormat.of().formatHex(empty, 0, Encoding.SINGLE_OBJECT_HEADER);
    String envelope = HexFormat.of().formatHex(empty, 0, empty.length - 1);
    String hundredMillion = "8084af5f";
    events.decode(empty);

    for (String hex :
        List.of(
            header + hundredMillion + "00",
            envelope + hundredMillion + "026100",
            envelope + "0202610a" + hundredMillion + "0000")) {
      long before = allocated();
      assertThatThrownBy(() -> events.decode(HexFormat.of().parseHex(hex)))
          .isInstanceOf(SerializationException.class);
      assertThat(allocated() - before).as(hex).isLessThan(20_000_000);
    }
  }

  @Test
  void otherSchemaAndOtherFormatAreToldApart() {
    byte[] unlock = new UnlockSerde().encode(Samples.unlock());

    assertThatThrownBy(() -> events.decode(unlock)).hasMessageContaining("not this version's");
    assertThatThrownBy(() -> events.decode("ann,fed".getBytes(UTF_8)))
        .hasMessageContaining("single-object encoding");
  }

  @Test
  void valueThatTheSchemaLacksIsNamed() {
    var event = new Event("i", "p", "t", Instant.EPOCH, Map.of("when", Instant.EPOCH));

    assertThatThrownBy(() -> events.encode(event))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("java.time.Instant");
  }

  @Test
  void recordThatIsRefusedLeavesNothingInTheNext() {
    var unfit = new Event("i", "p", "t", Instant.EPOCH, Map.of("when", Instant.EPOCH));
    assertThatThrownBy(() -> events.encode(unfit)).isInstanceOf(SerializationException.class);

    assertThat(events.decode(events.encode(Samples.event()))).isEqualTo(Samples.event());
  }

  @Test
  void rejectCarriesOnlyTheStartOfALargeRecord() {
    assertThat(RejectSerde.original(new byte[1 << 20]).remaining()).isEqualTo(4096);
  }

  private static long allocated() {
    return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
        .getCurrentThreadAllocatedBytes();
  }

  private static Event randomEvent(Random random) {
    var attributes = new HashMap<String, Object>();
    for (int i = random.nextInt(6); i > 0; i--) {
      attributes.put(
          randomText(random),
          random.nextInt(4) > 0
              ? randomScalar(random)
              : Stream.generate(() -> randomScalar(random)).limit(random.nextInt(70)).toList());
    }
    Instant time = Instant.ofEpochMilli(random.nextLong() >> random.nextInt(16, 64));
    return new Event(randomText(random), randomText(random), randomText(random), time, attributes);
  }

  private static Object randomScalar(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> null;
      case 1 -> random.nextBoolean();
      case 2 -> random.nextLong() >> random.nextInt(64);
      case 3 -> random.nextGaussian();
      default -> randomText(random);
    };
  }

  private static String randomText(Random random) {
    return List.of("a", "é", "語", "🍌").get(random.nextInt(4)).repeat(random.nextInt(80));
  }
}
