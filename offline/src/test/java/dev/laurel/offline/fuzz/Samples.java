package dev.laurel.offline.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.outcome.Notice;
import dev.laurel.engine.outcome.Outputs;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.play.Playthrough;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.schemas.UnlockSerde;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;

/** A small game, and valid input for it from which the fuzzer sets out. */
public final class Samples {
  public static final String RULES =
      """
      game: races
      settle: 1s
      calendar: {timezone: Europe/Berlin, day_starts: "04:00"}
      constants: {tracks: [oval, hill]}
      pools: {cups: {costs: [8, 14]}}
      rotations: {daily: {pick: 1}}
      events:
        race: {track: string, km: double, coins: {type: int, default: 1}, won: bool, rivals: [string], laps: [int]}
        claim: {track: string}
      achievements:
        far: &far {event: race, where: km > 1.5 && track.matches('^o'), sum: km, tiers: [2, {target: 9, points: 5}]}
        farther: {<<: *far, name: {en: Far}, reward: {coins: 3}, requires: [far], capture: {laps: laps}}
        tour: {event: race, distinct: track, of: tracks, within: 2d}
        habit: {event: race, streak: day, rest: sunday, freeze: claim, target: 2, calendar: {zone: track}}
        today: {event: race, period: day, repeat: each, rotation: daily, when: claim, grace: 1d}
        foes: {event: race, connected: {node: track, links: rivals}, target: 2}
        rich: {per: track, repeat: each, stats: {n: {event: race, by: won, max: coins}}, progress: n * 2, target: 4}
        cup: {sequence: [race, claim], per: track, repeat: each, first: 1, pool: cups}
        best: {event: race, for: rivals, per: track, rank: {close: claim, places: 2}}
      """;

  public static final Catalog CATALOG = Catalog.load(List.of(new CatalogFile("races.yaml", RULES)));

  static final Event RACE =
      new Event(
          "e1",
          "zoë",
          "race",
          1_800_000_000_000L,
          Attributes.of(
              Map.of(
                  "track",
                  "oval",
                  "km",
                  2.5,
                  "won",
                  true,
                  "coins",
                  3L,
                  "rivals",
                  List.of("bo", "cy"))));

  public static final String JSON =
      """
      {"id": 7, "player": "zoë", "type": "race", "time": "2027-01-03T10:00:00.5+01:00", "km": 2.5e0, \
      "attributes": {"track": "o\\u0076al", "car": {"wet": null}}, "laps": [61, [1], {"a": true}]}""";

  private static final Schema FOREIGN =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "R", "fields": [
                {"name": "id", "type": {"type": "fixed", "name": "U", "size": 16, "logicalType": "uuid"}},
                {"name": "player", "type": ["null", "string"]},
                {"name": "type", "type": {"type": "enum", "name": "T", "symbols": ["race"]}},
                {"name": "time", "type": {"type": "long", "logicalType": "timestamp-micros"}},
                {"name": "day", "type": {"type": "int", "logicalType": "date"}},
                {"name": "km", "type": "float"},
                {"name": "fee", "type": {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 2}},
                {"name": "gaps", "type": {"type": "array", "items": "null"}},
                {"name": "more", "type": {"type": "map", "values": ["boolean", "double", "R"]}}]}
              """);

  /** A record of a schema that is not Laurel's, with every type of Avro. */
  public static final GenericRecord FOREIGN_RACE =
      new GenericRecordBuilder(FOREIGN)
          .set("id", new GenericData.Fixed(FOREIGN.getField("id").schema(), new byte[16]))
          .set("player", "zoë")
          .set("type", new GenericData.EnumSymbol(FOREIGN.getField("type").schema(), "race"))
          .set("time", 1_800_000_000_000_000L)
          .set("day", 20_000)
          .set("km", 2.5f)
          .set("fee", ByteBuffer.wrap(new byte[] {125}))
          .set("gaps", Collections.nCopies(2, null))
          .set("more", Map.of("won", true, "best", 0.5))
          .build();

  /** Its first catalog, and three schemas of a registry. */
  public static final Commands COMMANDS =
      new Commands(
          List.of(
              new Command.Deploy(
                  0,
                  "00ff",
                  1,
                  "c0de",
                  CATALOG.files(),
                  CATALOG.layout(),
                  new Author("ops", 0, ""),
                  false),
              new Command.AcceptSchema(
                  1, "a", 1, dev.laurel.schemas.Event.getClassSchema().toString()),
              new Command.AcceptSchema(2, "b", 2, "json"),
              new Command.AcceptSchema(3, "c", 3, FOREIGN_RACE.getSchema().toString())));

  private static final UnlockSerde UNLOCKS = new UnlockSerde();

  private Samples() {}

  public static Stream<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8));
  }

  public static byte[] file(String path) {
    try {
      return Files.readAllBytes(Path.of(path));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static byte[] foreignRace() throws IOException {
    var out = new ByteArrayOutputStream();
    new GenericDatumWriter<>(FOREIGN)
        .write(FOREIGN_RACE, EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
  }

  /** Whatever a parser lets through must also be safe to fold and to publish. */
  public static void play(Catalog catalog, List<Event> events) {
    var outputs =
        new Outputs() {
          @Override
          public void unlock(Unlock unlock) {
            UNLOCKS.encode(AvroForms.toAvro(unlock));
          }

          @Override
          public void notice(Notice notice) {
            AvroForms.toAvro(notice);
          }

          @Override
          public void problem(Event event, Problem problem) {
            Oracle.requireClear(problem.detail());
          }
        };
    var game = new Playthrough(catalog, outputs, 1_900_000_000_000L);
    events.forEach(game::accept);
    game.finish();
  }
}
