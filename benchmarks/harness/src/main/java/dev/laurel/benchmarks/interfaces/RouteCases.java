package dev.laurel.benchmarks.interfaces;

import static dev.laurel.benchmarks.interfaces.Checks.has;
import static dev.laurel.benchmarks.interfaces.Facts.BUSIEST;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The routes that read, one request at a time. */
record RouteCases(Game game, BareServer bare) {
  private static final String PLAYER = "/v1/players/" + BUSIEST;

  List<Case> all() {
    Map<String, ?> plan =
        Map.of(
            "files",
            List.of(Map.of("name", "catalog.yaml", "text", game.catalog(GameCases.BOSS_BEATER))));
    return List.of(
        get(PLAYER + "/achievements", facts -> "\"points\":" + facts.points() + ","),
        get(PLAYER + "/log", facts -> "\"text\""),
        route(Request.stream(PLAYER + "/stream?after=0", "data:"), facts -> "id: 1\n"),
        get("/v1/owners/world/achievements", facts -> "\"progress\":" + facts.bosses() + ","),
        get("/v1/achievements", facts -> "monster-slain-0"),
        get("/v1/achievements/champion", facts -> "\"rank\""),
        get("/v1/achievements/champion/standings", facts -> "\"progress\":" + facts.best() + "}"),
        get("/v1/rarity", facts -> "\"players\":" + facts.players() + ","),
        new Case("`GET /v1/icons/…`", Game.SIZES.sameJob(), "a bare server", this::icon),
        get("/v1/unlocks", facts -> facts.unlocks() == 0 ? "[]" : "\"unlock\""),
        route(Request.stream("/v1/unlocks/stream", ":"), facts -> ":"),
        get("/v1/access", facts -> "\"admin\""),
        route(Request.post("/v1/tokens", Map.of("player", BUSIEST)), facts -> "\"token\""),
        get("/health/live", facts -> "ready"),
        get("/health/ready", facts -> "\"ready\""),
        get("/metrics", facts -> "laurel_events"),
        get("/openapi.json", facts -> "/v1/admin/erase"),
        get("/", facts -> "<title>"),
        get("/v1/admin/status", facts -> game.topics.game()),
        get("/v1/admin/rejects", facts -> "[]"),
        route(new Request("DELETE", "/v1/admin/job", "", ""), facts -> "\"cancelled\":false"),
        job(Request.post("/v1/admin/explain", Map.of("player", BUSIEST)), f -> "monster-slain-0"),
        job(Request.post("/v1/admin/plan", plan), f -> "\"players\":" + f.bossBeaters() + ","));
  }

  private Case get(String path, Function<Facts, String> expected) {
    return route(Request.get(path), expected);
  }

  private Case route(Request request, Function<Facts, String> expected) {
    return new Case(
        name(request),
        Game.SIZES.sameJob(),
        "a bare server",
        (size, watch) -> besideBare(request, expected.apply(game.at(size)), watch));
  }

  private void icon(int size, Watch watch) throws Exception {
    game.at(size);
    String card = Request.get("/v1/achievements/honoured").to(game.url());
    String path = new ObjectMapper().readTree(card).findPath("icon_url").asText();
    besideBare(Request.get(path), Game.ICON, watch);
  }

  private void besideBare(Request request, String expected, Watch watch) throws Exception {
    String url = bare.answering(ask(request, expected, watch));
    watch.floor(() -> request.to(url));
  }

  private Case job(Request request, Function<Facts, String> expected) {
    return new Case(
        name(request),
        Game.SIZES,
        "consuming the log",
        (size, watch) -> {
          has(ask(request, expected.apply(game.at(size)), watch), "{\"done\":true}");
          watch.floor(() -> game.kafka().consume(game.topics.events()));
        });
  }

  private String ask(Request request, String expected, Watch watch) throws Exception {
    String url = game.url();
    String answer = watch.laurel(() -> request.to(url));
    has(answer, "%s", expected);
    return answer;
  }

  static String name(Request request) {
    String path = request.path().replaceFirst("\\?.*", "");
    return "`%s %s`".formatted(request.method(), path.replaceFirst("player-0|world|champion", "…"));
  }
}
