package dev.laurel.http;

import static dev.laurel.http.IngestIT.gzip;
import static dev.laurel.limits.Edge.list;
import static dev.laurel.limits.Edge.refuseIf;
import static dev.laurel.topology.LiveGame.fed;
import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.ServedInstance;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.limits.Edge;
import dev.laurel.limits.Limit;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.schemas.Unlock;
import dev.laurel.topology.LiveGame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A running instance, which shares this test's small heap with the broker. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InstanceLimitsIT {
  private static final int SCOPE_PARTS = 100;

  private static LiveGame game;
  private static ServedInstance instance;
  private static ApiClient api;

  @BeforeAll
  static void start(@TempDir Path state) {
    game = new LiveGame();
    String yaml =
        game.yaml(
                "best: {event: fed, sum: amount, rank: {close: wide}}",
                "wide: {event: wide, repeat: each, per: [%s]}"
                    .formatted(list(SCOPE_PARTS, i -> "\"text + '" + i + "'\"")))
            .replace("events:\n", "events:\n  wide: {text: string}\n");
    instance = new ServedInstance(Catalog.load(List.of(new CatalogFile("game.yaml", yaml))), state);
    api = new ApiClient(instance.http.url());
    patiently().until(() -> api.get("/health/ready").statusCode() == 200);
  }

  @AfterAll
  static void stop() {
    instance.close();
    game.close();
  }

  /** The answer as it comes, since a server that refuses need not read a request to its end. */
  private static String call(String request, String headers, byte[] body) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), instance.http.port())) {
      String head =
          "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: %d\r\n%s\r\n"
              .formatted(request, body.length, headers);
      var answer = new ByteArrayOutputStream();
      try {
        socket.getOutputStream().write(head.getBytes(UTF_8));
        socket.getOutputStream().write(body);
      } catch (SocketException refusedEarly) {
        // The answer is there to be read.
      }
      try {
        socket.getInputStream().transferTo(answer);
      } catch (SocketException resetAfterTheAnswer) {
        // Judged by what has come.
      }
      return answer.toString(UTF_8);
    }
  }

  private static String succeed(String request, String headers, byte[] body) throws IOException {
    String answer = call(request, headers, body);
    refuseIf(!answer.startsWith("HTTP/1.1 200"), answer);
    return answer;
  }

  private static String post(String path, String body) throws IOException {
    return succeed("POST " + path, "", body.getBytes(UTF_8));
  }

  private static void get(String path) throws IOException {
    succeed("GET " + path, "", new byte[0]);
  }

  private static String padded(String json, int size) {
    return json + "\n".repeat(size - json.length());
  }

  @Limit("a request's URL and headers")
  void head(Edge edge) throws Exception {
    edge.within(200)
        .refuses(
            "HTTP/1.1 431",
            n -> succeed("GET /health/ready", "X-More: " + "x".repeat(n) + "\r\n", new byte[0]));
    edge.within(200).refuses("HTTP/1.1 414", n -> get("/health/ready?" + "x".repeat(n)));
  }

  @Limit("a body of events, as sent and inflated")
  void body(Edge edge) throws Exception {
    edge.upTo(32 << 20).refuses("is over 8 MiB", n -> post("/v1/events", padded(fed("ann", 1), n)));
    edge.refuses("inflates to over 8 MiB", n -> succeed("POST /v1/events", "", inflatingTo(n)));
  }

  private static byte[] inflatingTo(int size) throws IOException {
    int piece = 1 << 20;
    var body = new ByteArrayOutputStream();
    body.write(gzip(padded(fed("ann", 1), piece + size % piece)));
    byte[] more = gzip("\n".repeat(piece));
    for (int i = 1; i < size / piece; i++) {
      body.write(more);
    }
    return body.toByteArray();
  }

  @Limit("items in a body")
  void items(Edge edge) throws Exception {
    edge.upTo(80_000)
        .refuses("over 10,000 items", n -> post("/v1/events", (fed("ann", 1) + "\n").repeat(n)));
  }

  @Limit("warnings in an answer")
  void warnings(Edge edge) throws Exception {
    String event = fed("bo", 1).replace("1}", "\"many\"}\n");
    edge.upTo(1_000)
        .refuses(
            "left out",
            n -> {
              String answer = api.post("/v1/events", event.repeat(n).getBytes(UTF_8)).body();
              refuseIf(Wire.JSON.readTree(answer).get("warnings").size() < n, "left out");
            });
  }

  @Limit("a body with a catalog")
  void catalogBody(Edge edge) throws Exception {
    String text = ((Command.Deploy) game.commands().get(0)).files().get(0).text();
    String body =
        Wire.JSON.writeValueAsString(
            Map.of("files", List.of(Map.of("name", "game.yaml", "text", text))));
    edge.upTo(48 << 20).refuses("HTTP/1.1 413", n -> post("/v1/admin/plan", padded(body, n)));
  }

  @Limit("any other body")
  void otherBody(Edge edge) throws Exception {
    edge.refuses("HTTP/1.1 413", n -> post("/v1/tokens", padded("{\"player\": \"ann\"}", n)));
  }

  /** No route takes such a body, but within the limit it is read and its field is named. */
  private static void parse(String path, String value) throws IOException {
    String answer = call("POST " + path, "", ("{\"odd\":" + value + "}").getBytes(UTF_8));
    refuseIf(!answer.contains("There is no field"), answer);
  }

  @Limit("nesting in those two")
  void nesting(Edge edge) throws Exception {
    edge.upTo(1_000_000)
        .refuses("too deeply", n -> parse("/v1/admin/plan", "[".repeat(n - 1) + "]".repeat(n - 1)));
  }

  @Limit("JSON tokens in those two")
  void tokens(Edge edge) throws Exception {
    edge.upTo(5_000_000)
        .refuses("too many values", n -> parse("/v1/admin/plan", "[1" + ",1".repeat(n - 6) + "]"));
  }

  @Limit("`limit` and `scopes`")
  void pageSize(Edge edge) throws Exception {
    for (String parameter : List.of("limit", "scopes")) {
      edge.refuses("to 1000", n -> get("/v1/players/ann/achievements?" + parameter + "=" + n));
    }
  }

  @Limit("`top`")
  void top(Edge edge) throws Exception {
    edge.refuses("to 10000", n -> get("/v1/achievements/best/standings?top=" + n));
  }

  @Limit("a player token's life")
  void tokenLife(Edge edge) throws Exception {
    edge.refuses(
        "to 86,400", n -> post("/v1/tokens", "{\"player\": \"a\", \"seconds\": " + n + "}"));
  }

  /** Each stream that is still open gets the player's next unlock. */
  @Limit("open streams of one player")
  void streams(Edge edge) throws Exception {
    edge.upTo(64)
        .refuses(
            "ended",
            n -> {
              var streams = new ArrayList<StreamClient>();
              try {
                for (int i = 0; i < n; i++) {
                  streams.add(new StreamClient(api, "/v1/players/fan" + n + "/stream"));
                }
                sendWide("fan" + n, "x");
                streams.get(n - 1).await(1);
                StreamClient oldest = streams.get(0);
                patiently()
                    .until(
                        () ->
                            oldest.hasEnded()
                                || oldest.lines().anyMatch(line -> line.startsWith("data")));
                refuseIf(oldest.hasEnded(), "ended");
              } finally {
                streams.forEach(StreamClient::close);
              }
            });
  }

  private static void sendWide(String player, String text) {
    game.send(player, fed(player, 1).replace("\"fed\"", "\"wide\", \"text\": \"" + text + "\""));
    game.flush();
  }

  @Limit("a published unlock or notice")
  void unlockSize(Edge edge) throws Exception {
    edge.within(1_000)
        .upTo(1_200_000)
        .refuses(
            "cut to 32",
            n -> {
              sendWide("wide" + n, "語".repeat(n / SCOPE_PARTS / 3));
              List<Unlock> paid =
                  patiently()
                      .until(
                          () ->
                              game.awaitUnlocks(1).stream()
                                  .filter(one -> one.getPlayer().equals("wide" + n))
                                  .toList(),
                          some -> !some.isEmpty());
              int parts = paid.get(0).getScope().size();
              refuseIf(parts < SCOPE_PARTS, "cut to " + parts);
            });
  }

  /** A command that loses the race for its number is stored all the same, and changes nothing. */
  @Limit("a deployed catalog, as JSON with its icons")
  void commandSize(Edge edge) throws Exception {
    var first = (Command.Deploy) game.commands().get(0);
    try (var log = new CommandLog(TestBroker.clientSettings(), game.topics)) {
      edge.within(2_000)
          .upTo(32 << 20)
          .refuses(
              "Shorten it",
              n -> {
                var files = List.of(new CatalogFile("game.yaml", "#".repeat(n)));
                log.append(
                    new Command.Deploy(0, "a", 1, "b", files, first.layout(), first.by(), false));
              });
    }
  }

  private static void erase(String players, Object... options) {
    Cli done =
        Cli.runWithInput(
            "player\n" + players,
            Stream.concat(
                    Stream.of(
                        "erase",
                        "--file",
                        "-",
                        "--game",
                        game.topics.game(),
                        "--bootstrap-server",
                        TestBroker.bootstrapServers()),
                    Stream.of(options))
                .toArray());
    assertThat(done.exitCode()).as(done.err()).isIn(ExitCode.FINE, ExitCode.USAGE);
    refuseIf(done.exitCode() == ExitCode.USAGE, done.err());
  }

  /** Last, since the instance is then busy with them. */
  @Order(Integer.MAX_VALUE)
  @Limit("grants, revokes or erases at once")
  void amendments(Edge edge) throws Exception {
    edge.upTo(2_000_000)
        .refuses("over 100,000", n -> erase(list(n, i -> "gone" + i).replace(',', '\n')));
  }

  @Limit("`--by`")
  void author(Edge edge) throws Exception {
    edge.refuses("200 characters", n -> erase("gone", "--by", "x".repeat(n)));
  }

  @Limit("`--request-id`, or an `Idempotency-Key`")
  void requestId(Edge edge) throws Exception {
    edge.refuses("255 characters", n -> erase("gone", "--request-id", "x".repeat(n)));
  }

  @Limit("`--reason`")
  void reason(Edge edge) throws Exception {
    edge.refuses("1,000 characters", n -> erase("gone", "--reason", "x".repeat(n)));
  }
}
