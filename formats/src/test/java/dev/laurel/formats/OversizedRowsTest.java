package dev.laurel.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Small files that would take no end of time, heap or stack if they were believed. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OversizedRowsTest {
  private static final HexFormat HEX = HexFormat.of();

  @Test
  void runOfEmptyGzipMembersIsReadWithoutRecursion() throws IOException {
    var file = new ByteArrayOutputStream();
    byte[] empty = Reading.gzip("");
    for (int i = 0; i < 50_000; i++) {
      file.write(empty);
    }
    file.write(Reading.gzip("id,player,type,time\n1,ann,race,2026-01-01\n"));

    assertThat(Reading.ofStream(file.toByteArray(), Reading.RULES).ids()).containsExactly("1");
  }

  @Test
  void avroBlockOfCountlessEmptyRecordsIsDamage() throws IOException {
    byte[] header = avro("null", "");

    assertThat(problems(withBlock(header, "feffffffffffffff7f" + "00")))
        .singleElement()
        .asString()
        .contains("damaged");
  }

  @Test
  void avroSchemaThatDoublesAtEachLevelIsNotUnfolded() throws IOException {
    String type = "{'type': 'record', 'name': 'L0', 'fields': []}";
    for (int level = 1; level < 60; level++) {
      type =
          "{'type': 'record', 'name': 'L%d', 'fields': [{'name': 'a', 'type': %s}, {'name': 'b', 'type': 'L%d'}]}"
              .formatted(level, type, level - 1);
    }

    assertThat(problems(avro("null", "{'name': 'f', 'type': " + type + "}", "00")))
        .singleElement()
        .asString()
        .contains("4 million values");
  }

  @Test
  void avroRecordThatIsTooDeepSpoilsOnlyItselfUnlessItHasNoEnd() throws IOException {
    String field = "{'name': 'f', 'type': ['null', 'R']}";

    assertThat(problems(avro("null", field, "02".repeat(100) + "00", "00")))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("1: It is nested more than 32"),
            second -> assertThat(second).startsWith("2: It has no `player`"));
    assertThat(problems(avro("null", field, "02".repeat(100_000) + "00")))
        .singleElement()
        .asString()
        .contains("nested without end");
  }

  @Test
  void avroBlockThatCannotBeUnpackedIsNotTheEndOfTheFile() throws IOException {
    for (String codec : List.of("deflate", "snappy", "zstandard", "bzip2")) {
      byte[] header = avro(codec, "{'name': 'f', 'type': 'long'}");

      assertThat(problems(withBlock(header, "02" + "00"))).as(codec).hasSize(1);
    }
  }

  private static List<String> problems(byte[] file) {
    return Reading.ofStream(file, Reading.RULES).problems();
  }

  /** A file of these fields, with each record given in hex. */
  private static byte[] avro(String codec, String fields, String... records) throws IOException {
    String schema = "{'type': 'record', 'name': 'R', 'fields': [" + fields + "]}";
    var file = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.setCodec(CodecFactory.fromString(codec));
      writer.create(new Schema.Parser().parse(schema.replace('\'', '"')), file);
      for (String record : records) {
        writer.appendEncoded(ByteBuffer.wrap(HEX.parseHex(record)));
      }
    }
    return file.toByteArray();
  }

  /** The block is its count, size and bytes, in hex. */
  private static byte[] withBlock(byte[] header, String block) {
    byte[] sync = Arrays.copyOfRange(header, header.length - 16, header.length);
    return HEX.parseHex(HEX.formatHex(header) + block + HEX.formatHex(sync));
  }
}
