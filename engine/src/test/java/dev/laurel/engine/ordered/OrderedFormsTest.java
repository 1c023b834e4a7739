package dev.laurel.engine.ordered;

import static dev.laurel.engine.Events.time;
import static dev.laurel.engine.ordered.League.catalog;
import static dev.laurel.engine.ordered.League.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.WatchedStore;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.shuffle.Lineage;
import dev.laurel.engine.shuffle.Partitioner;
import dev.laurel.engine.shuffle.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What an earlier build stored and sent stays valid. After a deliberate change of a format, write
 * the golden files anew:
 *
 * <pre>./mvnw -pl engine test -Dtest=OrderedFormsTest -Dgolden=write</pre>
 */
class OrderedFormsTest {
  private static final Path GOLDEN = Path.of("src/test/resources/dev/laurel/engine");
  private static final HexFormat HEX = HexFormat.of();

  /** Each has state in the golden store, and needs it for an unlock afterwards. */
  private static final String ID_OF_A_SHARE = "id=[^,]+(?=.* owner=(red|world),)";

  private static final Catalog CATALOG =
      catalog(
          """
          race: {event: fouled, for: party, per: match, repeat: each, first: 2, pool: prizes}
          award: {event: scored, sum: goals, per: match, pool: prizes, rank: {open: claimed, close: ended, places: 2}}
          teams: {event: scored, owner: team, share: true, per: match, rank: {close: ended}, capture: {size: players}}
          daily: {event: scored, sum: goals, period: day, rank: {order: lowest}}
          goal: {event: scored, owner: "'world'", share: true, target: 2, when: {event: claimed, where: prize == 'goal'}}
          hold: {event: scored, where: zone != '', hold: 1h, period: day, repeat: each, calendar: {zone: zone}}
          """);

  /** Stops in the middle of a closing, with live events held and an import unfinished. */
  private static Cluster firstHalf() {
    var cluster = new Cluster(CATALOG, 1, 1);
    cluster
        .live("zoë scored 1s match: m, team: red, goals: 3, zone: Asia/Tokyo")
        .live("bob scored 2s match: m, team: red, goals: 2");
    cluster.live("ann fouled 3s match: n, party: [ann]").live("bob claimed 4s match: m").at("9s");
    cluster
        .live("server ended 10s match: m, players: 2")
        .live("cy fouled 18s match: n, party: [cy, zoë]");
    cluster.rows(1, "19s", "dee fouled 0s match: n, party: [dee]");
    cluster.sources.get(0).dispatch.watermark(0, time("19s"));
    cluster.sources.get(0).flush();
    Cluster.Partition partition = cluster.partitions.get(0);
    partition.receiveAll();
    assertThat(partition.stage.release(2)).isTrue();
    partition.save();
    return cluster;
  }

  private static byte[] secondHalf(Cluster cluster) {
    cluster.live("ann claimed 20s prize: goal").endImport(1, "21s");
    cluster.sources.get(0).dispatch.watermark(0, time("2d"));
    cluster.sources.get(0).flush();
    return cluster.partitions.get(0).underway.get(0).element();
  }

  private static List<String> golden(String name, List<String> today) throws IOException {
    if ("write".equals(System.getProperty("golden")) && name.contains("-v2")) {
      Files.write(GOLDEN.resolve(name), today);
    }
    return Files.readAllLines(GOLDEN.resolve(name));
  }

  /** In version 1 the id of a share had its owner in it. */
  private static String comparable(Result result, String version) {
    return version.isEmpty() ? result.toString().replaceAll(ID_OF_A_SHARE, "") : result.toString();
  }

  /** Version 1 did not say how an event's budget was divided. */
  private static List<Result> undivided(List<Result> results) {
    return results.stream()
        .map(
            one ->
                one instanceof Result.Told told
                    ? new Result.Told(
                        told.id(),
                        told.outcome(),
                        new Lineage(
                            told.lineage().achievements(),
                            told.lineage().zone(),
                            told.lineage().origin()),
                        told.life())
                    : one)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-v2"})
  void goldenStoreAndBatchGiveTheGoldenResults(String version) throws IOException {
    Cluster today = firstHalf();
    var store = new WatchedStore();
    for (String line :
        golden(
            "ordered-store" + version + ".hex",
            today.partitions.get(0).store.entries().entrySet().stream()
                .map(e -> e.getKey() + " " + e.getValue())
                .toList())) {
      store.put(HEX.parseHex(line.split(" ", 2)[0]), HEX.parseHex(line.split(" ", 2)[1]));
    }
    String batch =
        golden("ordered-batch" + version + ".hex", List.of(HEX.formatHex(secondHalf(today))))
            .get(0);
    var results = new ArrayList<Result>();
    var stage = new OrderedStage(CATALOG, store, 0, 1, results::add);
    stage.accept(HEX.parseHex(batch));
    assertThat(stage.release(Integer.MAX_VALUE)).isFalse();

    today.drain();
    assertThat(undivided(results))
        .isEqualTo(undivided(today.results))
        .anyMatch(Result.Reported.class::isInstance);
    assertThat(
            golden(
                "ordered-results" + version + ".hex",
                results.stream().map(one -> HEX.formatHex(one.toBytes())).toList()))
        .map(line -> Result.read(HEX.parseHex(line), CATALOG.game()))
        .map(one -> comparable(one, version))
        .isEqualTo(
            (version.isEmpty() ? undivided(results) : results)
                .stream().map(one -> comparable(one, version)).toList());
    assertThat(today.results)
        .map(one -> Result.read(one.toBytes(), CATALOG.game()))
        .isEqualTo(today.results);
    today.publish(time("2d"));
    assertThat(today.winners())
        .containsExactly(
            "ann race in n #1 costs 8",
            "bob award in m #2",
            "zoë award in m #1",
            "bob teams in m for red #1",
            "zoë teams in m for red #1",
            "cy race in n #2 costs 14",
            "zoë race in n #2 costs 14",
            "bob goal for world",
            "zoë goal for world",
            "zoë hold in 2027-01-04",
            "bob daily in 2027-01-04 #1");
  }

  /** State lies where these say, and reward consumers have such ids on record. */
  @Test
  void routesAndSharedIdsArePinned() {
    var routes = new Partitioner(12);
    assertThat(
            CATALOG.achievements().stream()
                .map(
                    one ->
                        routes.partition(
                            one, "zoë", one.scoping().period() != null ? (Object) 20_822L : "m")))
        .containsExactly(2, 2, 11, 8, 11, 11);
    assertThat(
            play("goal: {event: scored, owner: team, share: true}")
                .by("zoë", "scored team: red")
                .finish()
                .heard()
                .unlocks())
        .extracting(Unlock::id)
        .containsExactly("c9b4be6299c2889e88526a9325939aa9");
  }
}
