package dev.laurel.cli.author;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.cli.Cli;
import dev.laurel.cli.Laurel;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.event.SourceSettings;
import dev.laurel.formats.EventFiles;
import dev.laurel.formats.input.Input;
import dev.laurel.formats.row.ReadingRules;
import dev.laurel.formats.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as warehouses, data frames and analytics services write them. */
class DataToolFilesTest {
  private static final String CATALOG =
      """
      game: g
      events:
        kill:
          match: string
          tags: [string]
          score: {type: int, from: payload.score}
      achievements:
        each: {event: kill, repeat: always}
        double: {event: kill, within: 10s, target: 2, repeat: always}
        tour: {event: kill, distinct: match, target: 3}
        high: {event: kill, sum: score, target: 100}
        both: {event: kill, distinct: tags, of: [silk, 'tea, green']}
      """;
  private static final String AT_TEN = "2026-03-04T10:00:00Z";

  @TempDir Path folder;
  private String catalog = CATALOG;

  @Test
  void shuffledLogOverSeveralFilesAndFormatsGivesTheSameUnlocks() throws Exception {
    for (int seed = 0; seed < 4; seed++) {
      var random = new Random(seed);
      var rows = new ArrayList<String>();
      long time = 1_772_618_400_000L;
      for (int i = 0; i < 400; i++) {
        time += 1 + random.nextInt(6000);
        rows.add("e%d,p%d,kill,%d,m%d".formatted(i, random.nextInt(4), time, random.nextInt(40)));
      }
      String header = "id,player,type,time,match\n";
      Cli sorted = replay("--order=file", write("sorted.csv", header + String.join("\n", rows)));

      Collections.shuffle(rows, random);
      Path parts = Files.createDirectory(folder.resolve("parts" + seed));
      List<String> endings = List.of("csv", "jsonl", "parquet", "tsv.gz");
      for (int i = 0; i < endings.size(); i++) {
        Path some =
            write("some.csv", header + String.join("\n", rows.subList(100 * i, 100 * i + 100)));
        duckDb("COPY (FROM '%s') TO '%s'".formatted(some, parts.resolve("part." + endings.get(i))));
      }

      assertThat(sorted.out()).contains("double");
      assertThat(replay(parts).out()).isEqualTo(sorted.out());
      assertThat(replay("--order=file", parts).out()).isNotEqualTo(sorted.out());
    }
  }

  @Test
  void replayThatStartsOverTellsEverythingOnce() throws IOException {
    catalog = "{game: g, events: {kill: {}}, achievements: {first: {event: kill}}}";
    var rows = new StringBuilder("id,player,type,time\nbad,ann,kill,never\n");
    for (int i = 0; i < 90_000; i++) {
      rows.append(i).append(",ann,kill,").append(1_700_000_001 + i).append('\n');
    }

    Cli replay = replay(write("log.csv", rows + "earliest,ann,kill,1700000000\n"));

    assertThat(replay.lines()).singleElement().asString().contains("earliest");
    assertThat(replay.err())
        .containsOnlyOnce("`never`")
        .contains("90,001 admitted", "from 2023-11-14T22:13:20Z to 2023-11-15T23:13:20Z");
  }

  @Test
  void mappingThatNoRowHasIsRefusedButOneLateRowIsEnough() throws IOException {
    String row = json("'messageId': 'm1', 'player': 'ann'");
    Path log = write("log.jsonl", row.repeat(5000));

    Cli refused = replay("--map", "id=msg_uuid", log);
    assertThat(refused.exitCode()).isEqualTo(ExitCode.USAGE);
    assertThat(refused.err()).contains("`msg_uuid`", "`messageId`");
    assertThat(refused.out()).isEmpty();

    write("log.jsonl", row.repeat(5000) + json("'msg_uuid': 'u', 'player': 'ann'"));
    assertThat(replay("--map", "id=msg_uuid", log).exitCode()).isZero();
  }

  @Test
  void keysMatchAsHeadingsDoInEveryFormat() throws Exception {
    Path log =
        write(
            "log.jsonl", json("'Id': 'm1', 'UserId': 'ann', 'Payload': {'Score': 100}").repeat(2));
    Path parquet = folder.resolve("log.parquet");
    duckDb("COPY (FROM '%s') TO '%s'".formatted(log, parquet));

    for (Path file : List.of(log, parquet)) {
      Cli replay = replay("--map", "player=user_id", file);
      assertThat(replay.out()).contains("\"event\":\"m1\"", "high");
      assertThat(replay.err()).contains("1 admitted, 1 resend").doesNotContain("Undeclared");
    }
  }

  @Test
  void idsThatBecameFloatsAreRestoredOrRejected() throws Exception {
    Path csv =
        write(
            "log.csv",
            "id,player,type,time\n"
                + Stream.of("7.0,1001.0", "7,1001", "8,7.656119801e+16", "1e+17,ann")
                    .map(ids -> ids + ",kill," + AT_TEN + "\n")
                    .collect(Collectors.joining()));
    assertThat(replay(csv).err())
        .contains("1 admitted, 1 resend, 2 rejects", "`player` is `7.656119801e+16`");

    for (String player : List.of("76561198012345678::DOUBLE", "123456789::FLOAT")) {
      Path parquet = folder.resolve("log.parquet");
      duckDb(
          "COPY (SELECT %s AS player, 'kill' AS type, '%s' AS time) TO '%s'"
              .formatted(player, AT_TEN, parquet));
      assertThat(replay(parquet).err()).contains("has rounded", "0 admitted");
    }
  }

  @Test
  void rowThatTheFirstReleaseReadOtherwiseKnowsItsIdentityOfThen() throws IOException {
    Path loose = write("a.jsonl", json("'Id': 'a', 'player': 'jay'").repeat(2));
    Path floats =
        write(
            "b.csv",
            "player,type,time\n1001.0,kill,%1$s\n1001,kill,%1$s\nann,kill,%1$s\n"
                .formatted(AT_TEN));
    var rules = new ReadingRules(SourceSettings.NONE.layout(GameClock.UTC), Map.of(), null);

    var former = new ArrayList<String>();
    try (var files = new EventFiles(List.of(Input.of(loose), Input.of(floats)), rules)) {
      for (List<Row> rows = files.next(); !rows.isEmpty(); rows = files.next()) {
        for (Row row : rows) {
          Event then = ((Row.Good) row).formerly();
          former.add(then == null ? "same" : then.player() + " " + then.id());
        }
      }
    }

    // These ids are the ones that release 0.1.0 printed for the same files.
    assertThat(former)
        .containsExactly(
            "jay d5d959a19d3c3bad-1",
            "jay d5d959a19d3c3bad-2",
            "1001.0 b12e6839cec37612-1",
            "1001 9d788057f1784ebc-1",
            "same");
  }

  @Test
  void exportKeepsAnIdThatLooksLikeAFloat() throws IOException {
    Path export =
        write(
            "log.jsonl", json("'id': '1', 'player': '1001.0', 'laurel.receipt': '" + AT_TEN + "'"));

    assertThat(replay(export).out()).contains("\"player\":\"1001.0\"");
  }

  @Test
  void foldersGiveTheirColumnsHoweverTheFilesAreNamed() throws Exception {
    Path log = folder.resolve("log");
    duckDb(
        "COPY (SELECT 'ann' AS player, 'kill' AS type, '%s' AS time, unnest(['a b', 'c/d', 'e']) AS match) TO '%s' (FORMAT parquet, PARTITION_BY (type, match))"
            .formatted(AT_TEN, log));
    Files.writeString(log.resolve("_SUCCESS"), "done");
    catalog += "  named: {event: kill, distinct: match, of: [a b, c/d]}\n";

    assertThat(replay(log).out()).contains("tour", "named");
    try (Stream<Path> all = Files.walk(log)) {
      assertThat(replay(all.filter(file -> file.toString().endsWith(".parquet")).toArray()).out())
          .contains("tour");
    }
    assertThat(replay(Files.createDirectory(folder.resolve("empty"))).err()).contains("no file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"score\": 500}",
        "{'won': True, 'note': None, 'score': 500}",
        "[{\"key\": \"score\", \"value\": {\"string_value\": null, \"int_value\": \"500\"}}]",
        "[{\"key\": \"score\", \"value\": 500}]"
      })
  void fromReachesIntoACell(String payload) throws IOException {
    Cli replay = replay(cell("payload", payload));

    assertThat(replay.out()).contains("high");
    assertThat(replay.err())
        .contains("in no row: `match` of `kill`, `tags` of `kill`.")
        .doesNotContain("kill.payload\n");
  }

  @Test
  void fromAndMapReachIntoKeysAndValuesInJsonAndParquet() throws Exception {
    Path log =
        write(
            "log.jsonl",
            json(
                "'payload': [{'key': 'who', 'value': {'string_value': 'ann'}}, {'key': 'score', 'value': {'int_value': 500}}]"));
    Path parquet = folder.resolve("log.parquet");
    duckDb("COPY (FROM '%s') TO '%s'".formatted(log, parquet));

    assertThat(replay("--map", "player=payload.who", log).out()).contains("high", "ann");
    assertThat(replay("--map", "player=payload.who", parquet).out()).contains("high", "ann");
  }

  @Test
  void cellWithTooManyPartsStillGivesThoseThatAreDeclared() throws IOException {
    String many =
        IntStream.range(0, 1500).mapToObj("'k%d': 1, "::formatted).collect(Collectors.joining());

    assertThat(replay(cell("payload", "{" + many + "'score': 500}")).out()).contains("high");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "['silk' 'tea, green']",
        "['silk'\n 'tea, green']",
        "['silk'\u00a0'tea, green']",
        "[silk, 'tea, green']",
        "[np.str_('silk'), None, np.str_('tea, green')]",
        "{silk,\"tea, green\"}"
      })
  void printedListsHaveTheirElements(String tags) throws IOException {
    assertThat(replay(cell("tags", tags)).out()).contains("both");
  }

  @Test
  void listAsTextInJsonIsAListAndAShortenedOneIsRejected() throws IOException {
    String row = json("'player': 'ann', 'tags': '%s'");

    assertThat(replay(write("log.jsonl", row.formatted("['silk' 'tea, green']"))).out())
        .contains("both");
    assertThat(replay(cell("tags", "['a' 'b' ... 'z']")).err()).contains("shortened", "1 reject");
  }

  @Test
  void digitsThatMayBeADateAreRejectedUntilTheirUnitIsGiven() throws IOException {
    Path log = write("log.csv", "player,type,time\nann,kill,202603041000\n");

    assertThat(replay(log).err()).contains("1976", "--time-unit compact", "1 reject");
    assertThat(replay("--time-unit=compact", log).out()).contains(AT_TEN);
    assertThat(replay("--time-unit=ms", log).out()).contains("1976-");
  }

  @Test
  void zoneIsInDoubtOnlyForATimeOfDayWithoutAnOffset() throws IOException {
    catalog += "calendar: {timezone: Asia/Tokyo}\n";
    Path local = write("local.csv", "player,type,time\nann,kill,2026-03-04 10:00:00\n");
    Path sure =
        write(
            "sure.csv",
            "player,type,time\nann,kill,2026-03-04\nann,kill,2026-03-04T10:00:00+01:00\n");

    assertThat(replay(local).err()).contains("Asia/Tokyo", "--zone", "2026-03-04T01:00:00Z");
    assertThat(replay("--zone=UTC", local).err()).contains(AT_TEN).doesNotContain("--zone");
    assertThat(replay(sure).err()).doesNotContain("--zone");
    assertThat(replay("--zone=Mars", local).exitCode()).isEqualTo(ExitCode.USAGE);
  }

  @Test
  void summaryCountsResendsThatMayBeEventsOfTheirOwn() throws IOException {
    String row = json("'id': 'e', 'player': 'ann', 'match': '%s'");
    Path differing =
        write("a.jsonl", row.formatted("m1") + row.formatted("m1") + row.formatted("m2"));
    String bare = json("'player': 'bo'").repeat(2);

    assertThat(replay(differing, write("b.jsonl", bare), write("c.jsonl", bare)).err())
        .contains("4 resends", "first row's: 1, as at " + differing + ":3", "another file: 2,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "xz", "bzip2"})
  void compressedFilesAreReadToTheirLastMember(String codec) throws IOException {
    var joined = new ByteArrayOutputStream();
    for (String player : List.of("ann", "bo")) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(codec, joined)) {
        out.write(json("'player': '" + player + "'").getBytes(UTF_8));
      }
    }
    byte[] bytes = joined.toByteArray();

    assertThat(replay(Files.write(folder.resolve("whole"), bytes)).err())
        .contains("2 admitted", "0 rejects");
    assertThat(
            replay(Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, bytes.length - 9)))
                .exitCode())
        .isIn(ExitCode.USAGE, ExitCode.BAD_ROWS);
  }

  @Test
  void parquetInBrotliAndAvroInXzAreRead() throws Exception {
    Path parquet = folder.resolve("log.parquet");
    duckDb("COPY (FROM '%s') TO '%s' (COMPRESSION brotli)".formatted(cell("match", "m1"), parquet));
    Path avro = folder.resolve("log.avro");
    var event = new dev.laurel.schemas.Event("e", "bo", "kill", Instant.parse(AT_TEN), Map.of());
    try (var file =
        new DataFileWriter<>(new SpecificDatumWriter<>(dev.laurel.schemas.Event.class))) {
      file.setCodec(CodecFactory.xzCodec(1)).create(event.getSchema(), avro.toFile()).append(event);
    }

    assertThat(replay(parquet, avro).err()).contains("2 admitted", "0 rejects");
  }

  @Test
  void mapTakesFallbacksNumbersAndAConstant() throws IOException {
    String rows = "ann,d1,%1$s\n,d2,%1$s\n,,%1$s\n".formatted(AT_TEN);
    String header = "user_id,device_id,at\n";
    String players = "(?s).*\"ann\".*\"d2\".*\"server\".*";

    assertThat(
            replay(
                    "--map=player=user_id,device_id,const:server",
                    "--map=time=at",
                    "--type=kill",
                    write("a.csv", header + rows))
                .out())
        .matches(players);
    for (String table : List.of(rows, header + rows)) {
      Cli replay =
          replay(
              "--map=player=1,2,const:server",
              "--map=time=3",
              "--map=type=const:kill",
              write("a.csv", table));
      assertThat(replay.out()).matches(players);
      assertThat(replay.exitCode()).isZero();
    }
    assertThat(replay("--map=id=const:x", cell("match", "m")).exitCode()).isEqualTo(ExitCode.USAGE);
  }

  @Test
  void initDraftsASourceAndLosesNoDigits() throws IOException {
    Path log =
        write(
            "log.csv",
            "who,at,hash,version,price,tags\n"
                + "ann,202603041000,\"18446744073709551615\",\"1.10\",1.10,[]\n".repeat(3)
                + "bo,202603041001,\"18446744073709551616\",\"1.1\",2.25,['silk']\n");
    Path game = folder.resolve("game");

    Cli init =
        Cli.run(
            "init",
            game,
            "--from",
            log,
            "--map=player=who",
            "--map=time=at",
            "--type=kill",
            "--time-unit=compact",
            "--zone=Asia/Tokyo",
            "--null=NA");

    assertThat(init.err()).doesNotContain("mostly");
    catalog = Files.readString(game.resolve("catalog.yaml"));
    assertThat(catalog)
        .contains("hash: string", "version: string", "price: double", "tags: [string]");
    assertThat(replay("--source=log", log).err()).contains("4 admitted", "2026-03-04T01:00:00Z");
    assertThat(replay("--source=log", "--zone=UTC", log).err()).contains(AT_TEN);
    assertThat(replay("--source=lag", log).err()).contains("Did you mean `log`?");
  }

  @Test
  void replayWritesParquet() throws Exception {
    var out = new ByteArrayOutputStream();
    String[] words = {
      "replay",
      "--format=parquet",
      "--catalog=" + write("g.yaml", catalog),
      cell("match", "m1").toString()
    };
    Laurel.run(InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), words);
    Path unlocks = Files.write(folder.resolve("unlocks.parquet"), out.toByteArray());

    Path read = folder.resolve("read.csv");
    duckDb(
        "COPY (SELECT player, achievement, tier + 1 FROM '%s') TO '%s' (HEADER false)"
            .formatted(unlocks, read));
    assertThat(read).hasContent("ann,each,2");
  }

  private static String json(String fields) {
    return ("{'type': 'kill', 'time': '" + AT_TEN + "', " + fields + "}\n").replace('\'', '"');
  }

  private Path cell(String heading, String text) throws IOException {
    return write(
        "cell.csv",
        "player,type,time,%s\nann,kill,%s,\"%s\"\n"
            .formatted(heading, AT_TEN, text.replace("\"", "\"\"")));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Cli replay(Object... arguments) throws IOException {
    Stream<Object> command =
        Stream.of("replay", "--format=jsonl", "--catalog", write("g.yaml", catalog));
    return Cli.run(Stream.concat(command, Stream.of(arguments)).toArray());
  }

  private static void duckDb(String sql) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
