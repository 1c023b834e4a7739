package dev.laurel.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.file.BadFileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFilesTest {
  private static final Schema OTHER =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Race", "fields": [
                {"name": "id", "type": "int"},
                {"name": "driver", "type": {"type": "record", "name": "Driver", "fields": [
                  {"name": "name", "type": ["null", "string"]}]}},
                {"name": "at", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]},
                {"name": "km", "type": "float"},
                {"name": "fee", "type": {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 2}},
                {"name": "tyres", "type": {"type": "enum", "name": "Tyres", "symbols": ["WET"]}}]}
              """);

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
  void laurelsOwnSchemaIsReadInEveryCommonCodec(String codec) throws IOException {
    Reading avro = Reading.ofStream(container(codec, races(2)), Reading.RULES);

    var attributes = Attributes.of(Map.of("id", 7L, "rivals", List.of("bob")));
    assertThat(avro.events())
        .containsExactly(
            new Event("0", "ann", "race", -1000, attributes),
            new Event("1", "ann", "race", -1000, attributes));
  }

  @Test
  void anotherSchemaIsReadLikeNestedJson() throws IOException {
    byte[] file = container("null", List.of(other(null), other("ann")));

    Reading avro = Reading.ofStream(file, Reading.mapping("driver.name", "at", "race"));

    assertThat(avro.problems()).containsExactly("1: It has no player in `driver.name`.");
    assertThat(avro.events().get(0).time()).isEqualTo(1500);
    assertThat(avro.events().get(0).attributes().toMap())
        .containsAllEntriesOf(Map.of("km", 0.1, "fee", 1.25, "tyres", "WET"));
  }

  @Test
  void aFileThatIsCutOffAnywhereInABlockGivesItsWholeBlocksAndSaysSo() throws IOException {
    byte[] whole = container("null", races(270));
    int twoBlocks = container("null", races(200)).length;
    for (int length = twoBlocks + 1;
        length < whole.length;
        length += length < twoBlocks + 9 ? 1 : 16) {
      Reading avro = Reading.ofStream(Arrays.copyOf(whole, length), Reading.RULES);

      assertThat(avro.events()).hasSize(200);
      assertThat(avro.problems())
          .as("%d bytes of the last block", length - twoBlocks)
          .singleElement()
          .asString()
          .startsWith("201: ")
          .contains("cut off");
    }
  }

  @Test
  void stringThatIsNotUtf8RejectsOnlyItsRow() throws IOException {
    byte[] file = container("null", List.of(other("Zo1"), other("Zo2"), other("ann")));
    String latin = new String(file, ISO_8859_1).replace("Zo1", "Zoë").replace("Zo2", "Zoé");

    Reading avro =
        Reading.ofStream(latin.getBytes(ISO_8859_1), Reading.mapping("driver.name", "at", "race"));

    assertThat(avro.events()).extracting(Event::player).containsExactly("ann");
    assertThat(avro.problems()).hasSize(2).allMatch(problem -> problem.contains("not UTF-8"));
  }

  @Test
  void aFileThatIsCutOffInItsHeaderSaysSo() throws IOException {
    byte[] cut = Arrays.copyOf(container("null", races(1)), 40);

    assertThatThrownBy(() -> Reading.ofStream(cut, Reading.RULES)).hasMessageContaining("cut off");
  }

  @Test
  void anEmptyBlockIsNotTheEnd() throws IOException {
    byte[] whole = container("null", races(150));
    int oneBlock = container("null", races(100)).length;
    var spliced = new ByteArrayOutputStream();
    spliced.write(whole, 0, oneBlock);
    spliced.write(new byte[] {0, 0});
    spliced.write(whole, oneBlock - 16, whole.length - oneBlock + 16);

    Reading avro = Reading.ofStream(spliced.toByteArray(), Reading.RULES);

    assertThat(avro.problems()).isEmpty();
    assertThat(avro.events()).hasSize(150);
  }

  @Test
  void damageIsReportedAndNeverThrownAtTheUser() throws IOException {
    var random = new Random(1);
    byte[] whole = container("null", races(20));
    int reported = 0;
    for (int i = 0; i < 300; i++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(4, whole.length)] = (byte) random.nextInt();
      try {
        reported += Reading.ofStream(damaged, Reading.RULES).problems().size();
      } catch (BadFileException header) {
        assertThat(header).hasMessageStartingWith("in: ");
      }
    }
    assertThat(reported).isPositive();
  }

  private static List<GenericRecord> races(int count) {
    return IntStream.range(0, count)
        .<GenericRecord>mapToObj(
            id ->
                new GenericRecordBuilder(dev.laurel.schemas.Event.getClassSchema())
                    .set("id", String.valueOf(id))
                    .set("player", "ann")
                    .set("type", "race")
                    .set("time", -1000L)
                    .set("attributes", Map.of("id", 7L, "rivals", List.of("bob")))
                    .build())
        .toList();
  }

  private static GenericRecord other(String driver) {
    return new GenericRecordBuilder(OTHER)
        .set("id", 1)
        .set(
            "driver",
            new GenericRecordBuilder(OTHER.getField("driver").schema()).set("name", driver).build())
        .set("at", 1_500_999L)
        .set("km", 0.1f)
        .set("fee", ByteBuffer.wrap(new byte[] {125}))
        .set("tyres", new GenericData.EnumSymbol(OTHER.getField("tyres").schema(), "WET"))
        .build();
  }

  /** With a hundred records in a block. */
  static byte[] container(String codec, List<GenericRecord> records) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      writer.setCodec(CodecFactory.fromString(codec)).create(records.get(0).getSchema(), bytes);
      for (int i = 0; i < records.size(); i++) {
        writer.append(records.get(i));
        if (i % 100 == 99) {
          writer.sync();
        }
      }
    }
    return bytes.toByteArray();
  }
}
