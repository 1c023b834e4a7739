package dev.laurel.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaNormalization;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Topics keep records for ever, and their readers upgrade when they please. So today's schemas and
 * those of every release must each read what the other writes. Never edit a release's copies.
 */
class PublishedSchemasTest {
  private static final Path TODAY = Path.of("src/main/avro");
  private static final Path RELEASES = Path.of("src/test/resources/published");

  static List<Path> published() throws IOException {
    try (Stream<Path> files = Files.walk(RELEASES)) {
      return files.filter(file -> file.toString().endsWith(".avsc")).sorted().toList();
    }
  }

  static List<Path> today() throws IOException {
    try (Stream<Path> files = Files.list(TODAY)) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("published")
  void releaseAndTodayReadEachOther(Path copy) throws IOException {
    assertThat(breaks(parse(copy), parse(TODAY.resolve(copy.getFileName())))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("today")
  void changedSchemaIsKeptForTheNextRelease(Path file) throws IOException {
    var kept = new ArrayList<String>();
    for (Path copy : published()) {
      kept.add(SchemaNormalization.toParsingForm(parse(copy)));
    }

    assertThat(kept)
        .as("Copy %s to %s/VERSION, with the version that will bring it", file, RELEASES)
        .contains(SchemaNormalization.toParsingForm(parse(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "fields":[          | "fields":[{"name":"more","type":"int"},             | today cannot read
          "name":"player"     | "name":"user"                                       | today cannot read
          "name":"player"     | "name":"user","aliases":["player"]                  | the release cannot read
          "boolean",          | "boolean","bytes","int",{"type":"map","values":"int"}, | the release cannot read
          "double",           | ''                                                  | today cannot read
          timestamp-millis    | timestamp-micros                                    | `time` changes its meaning
          "fields":[          | "fields":[{"name":"more","type":"int","default":0}, |
          """)
  void checkCatchesABreakingChangeAndNoOther(String old, String changed, String found)
      throws IOException {
    Schema release = parse(RELEASES.resolve("0.1.0/event.avsc"));
    assertThat(release.toString()).contains(old);

    List<String> breaks =
        breaks(release, new Schema.Parser().parse(release.toString().replace(old, changed)));

    if (found == null) {
      assertThat(breaks).isEmpty();
    } else {
      assertThat(breaks).anyMatch(one -> one.startsWith(found));
    }
  }

  private static List<String> breaks(Schema release, Schema today) {
    var breaks = new ArrayList<String>();
    cannotRead(today, release).forEach(why -> breaks.add("today cannot read the release: " + why));
    cannotRead(release, today).forEach(why -> breaks.add("the release cannot read today: " + why));
    // Avro's own check passes over these.
    for (Schema.Field before : release.getFields()) {
      Schema.Field now = today.getField(before.name());
      if (now != null && !logicalTypes(now.schema()).equals(logicalTypes(before.schema()))) {
        breaks.add("`" + before.name() + "` changes its meaning");
      }
    }
    return breaks;
  }

  private static List<?> cannotRead(Schema reader, Schema writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities();
  }

  private static List<String> logicalTypes(Schema schema) {
    return (schema.isUnion() ? schema.getTypes().stream() : Stream.of(schema))
        .map(branch -> branch.getProp("logicalType"))
        .filter(Objects::nonNull)
        .toList();
  }

  private static Schema parse(Path file) throws IOException {
    var parser = new Schema.Parser();
    // It holds an unlock. A release's copy is whole, so that it shows a change to that too.
    if (file.equals(TODAY.resolve("reversal.avsc"))) {
      parser.parse(TODAY.resolve("unlock.avsc").toFile());
    }
    return parser.parse(file.toFile());
  }
}
