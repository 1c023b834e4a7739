package dev.laurel.cli.connect;

import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.connectors.UnlockTopic;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.Unlock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookIT {
  private static final String SECRET = secret("the one that the receiver knows");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Answers a request whose signature is good, or leaves it unanswered. */
  private interface Behaviour {
    void answer(HttpExchange exchange, JsonNode body) throws IOException;
  }

  private final List<JsonNode> taken = new CopyOnWriteArrayList<>();
  private final Set<String> takenIds = ConcurrentHashMap.newKeySet();
  private final List<Exception> faults = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  @AutoClose private UnlockTopic topic;
  @TempDir private Path folder;
  private HttpServer receiver;
  private volatile Behaviour behaviour = this::take;
  private Path secrets;

  @BeforeEach
  void startReceiver() throws Exception {
    topic = new UnlockTopic();
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.setExecutor(threads);
    receiver.createContext("/", this::verify);
    receiver.start();
    String next = secret("the one that it will change to");
    secrets =
        Files.writeString(folder.resolve("secret"), "\uFEFF" + next + "\r\n" + SECRET + "\r\n");
  }

  @AfterEach
  void stopReceiver() {
    receiver.stop(0);
    threads.shutdownNow();
    assertThat(faults).isEmpty();
  }

  @Test
  void receiverThatFailsStallsAndThrottlesGetsEveryUnlockEachPlayersInOrder() throws Exception {
    var random = new Random(1);
    var published = new ArrayList<Unlock>();
    for (int i = 0; i < 400; i++) {
      Unlock unlock = topic.unlock("u-" + i);
      unlock.setPlayer("zoë \"" + random.nextInt(40));
      published.add(unlock);
    }
    topic.publish(published);
    behaviour =
        (exchange, body) -> {
          switch (random.nextInt(30)) {
            case 0, 1 -> reply(exchange, 500);
            case 2 -> reply(exchange, 429);
            case 3 -> exchange.close();
            case 4 -> {} // A stall.
            case 5 -> keep(exchange, body); // Taken, and then a stall.
            case 6 -> exchange.sendResponseHeaders(200, 1); // A stall in the body.
            default -> take(exchange, body);
          }
          if (exchange.getResponseCode() == 200) {
            keep(exchange, body);
          }
        };

    Cli run = webhook("--timeout", "400ms");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.err()).contains("answered 500").doesNotContain("token");
    for (String player : published.stream().map(Unlock::getPlayer).distinct().toList()) {
      assertThat(
              data("id", taken.stream().filter(b -> b.at("/data/player").asText().equals(player))))
          .isEqualTo(
              published.stream()
                  .filter(u -> u.getPlayer().equals(player))
                  .map(Unlock::getId)
                  .toList());
    }
  }

  @Test
  void retryAfterIsHonouredAndNoticesComeInTheirPlace() {
    topic.publish(
        List.of(
            topic.unlock("ann-1"), topic.notice("ann", NoticeKind.REVOKED), topic.unlock("ann-2")));
    var arrivals = new CopyOnWriteArrayList<Long>();
    behaviour =
        (exchange, body) -> {
          arrivals.add(System.nanoTime());
          if (arrivals.size() == 1) {
            exchange.getResponseHeaders().add("Retry-After", "1");
            reply(exchange, 429);
          } else {
            take(exchange, body);
          }
        };

    assertThat(webhook("--notices", "relocked,revoked", "--attempts", 1).exitCode()).isZero();

    assertThat(Duration.ofNanos(arrivals.get(1) - arrivals.get(0)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    assertThat(taken)
        .extracting(body -> body.get("type").asText())
        .containsExactly("unlock", "notice.revoked", "unlock");
    assertThat(taken.get(0).get("timestamp").asText()).isEqualTo("1970-01-01T00:00:00Z");
    assertThat(taken.get(0).at("/data/reward/coins").asInt()).isEqualTo(10);
  }

  @Test
  void playersWhoAreToldToWaitAnHourKeepNoOtherWaiting() throws Exception {
    topic.commit("ann-1", "ann-2", "di-1", "cy-1");
    behaviour =
        (exchange, body) -> {
          exchange.getResponseHeaders().add("Retry-After", "3600");
          refusing(Map.of("ann-1", 500, "di-1", 429)).answer(exchange, body);
        };

    try (var running = LaurelProcess.start(arguments("--concurrency", 1))) {
      patiently().until(() -> takenIds.contains("cy-1"));
      topic.commit("bo-1", "cy-2");
      patiently().until(() -> takenIds.size() >= 3);
      running.stop();
    }

    assertThat(takenIds).containsExactlyInAnyOrder("cy-1", "bo-1", "cy-2");
  }

  @Test
  void goneStopsTheWebhookAndTheNextRunGoesOnFromThere() {
    topic.commit("ann-1", "ann-2", "ann-3");
    behaviour = refusing(Map.of("ann-2", 410));
    Cli stopped = webhook();
    assertThat(stopped.exitCode()).isEqualTo(1);
    assertThat(stopped.err()).hasLineCount(1).contains("410 Gone");

    var again = new CopyOnWriteArrayList<JsonNode>();
    behaviour =
        (exchange, body) -> {
          again.add(body);
          take(exchange, body);
        };
    assertThat(webhook().exitCode()).isZero();
    assertThat(data("id", again.stream())).containsExactly("ann-2", "ann-3");
  }

  @Test
  void whatIsParkedCanBeListedSkippedAndSentAgainFromTheCommandLine() throws Exception {
    topic.commit("ann-1", "ann-2", "bo-1", "bo-2", "cy-1");
    behaviour = refusing(Map.of("ann-1", 307, "bo-1", 400, "bo-2", 400));
    try (var running = LaurelProcess.start(arguments("--attempts", 2, "--group", topic.group()))) {
      patiently().until(() -> parked("--format", "jsonl").lines().size() == 2);
      assertThat(parked("--player", "ann", "--format", "jsonl").out())
          .contains("\"id\":\"ann-1\"", "\"waiting\":1", "Redirects are not followed");
      assertThat(parked("--skip").exitCode()).isEqualTo(2);
      assertThat(parked("--group", "nope").err()).contains(topic.group());
      assertThat(takenIds).containsExactly("cy-1");

      parked("--group", topic.group(), "--skip", "bo-1");
      patiently().until(() -> parked("--player", "bo").out().contains("bo-2"));
      assertThat(parked("--group", topic.group(), "--skip", "bo-1").exitCode()).isEqualTo(1);
      behaviour = this::take;
      parked("--resend");
      patiently().until(() -> takenIds.containsAll(List.of("ann-2", "bo-2")));
      running.stop();
    }
    assertThat(data("id", taken.stream()))
        .containsExactlyInAnyOrder("cy-1", "bo-2", "ann-1", "ann-2")
        .containsSubsequence("ann-1", "ann-2");
    assertThat(parked().err()).contains("Nothing is parked.");
  }

  @Test
  void takeBacksArePostedInTheirPlaceAndErasesOnlyOnRequest() {
    topic.publish(
        List.of(
            topic.unlock("ann-1"),
            topic.takeBack("ann-1"),
            topic.unlock("ann-2"),
            topic.erase("cy")));

    assertThat(webhook().exitCode()).isZero();
    assertThat(taken)
        .extracting(body -> body.get("type").asText())
        .containsExactly("unlock", "reversal.take_back", "unlock");
    assertThat(taken.get(1).at("/data/unlock/reward/coins").asInt()).isEqualTo(10);

    topic.publish(List.of(topic.erase("bo")));
    assertThat(webhook("--erases").exitCode()).isZero();
    assertThat(taken).hasSize(4);
    assertThat(taken.get(3).get("type").asText()).isEqualTo("reversal.erase");
  }

  @Test
  void weakSecretIsRefusedAndNotShown() throws IOException {
    Files.writeString(secrets, "whsec_hunter22");

    Cli refused = webhook();

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).hasLineCount(1).contains("openssl").doesNotContain("hunter22");
  }

  private void verify(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    try {
      new Webhook(SECRET).verify(body, exchange.getRequestHeaders());
      if (!exchange.getRequestURI().getPath().equals("/token")) {
        throw new IOException("A redirect was followed.");
      }
    } catch (Exception wrong) {
      faults.add(wrong);
    }
    behaviour.answer(exchange, JSON.readTree(body));
  }

  private Behaviour refusing(Map<String, Integer> statuses) {
    return (exchange, body) -> {
      Integer status = statuses.get(exchange.getRequestHeaders().getFirst("webhook-id"));
      if (status == null) {
        take(exchange, body);
      } else {
        exchange.getResponseHeaders().add("Location", "/moved");
        reply(exchange, status);
      }
    };
  }

  private void take(HttpExchange exchange, JsonNode body) throws IOException {
    keep(exchange, body);
    reply(exchange, 204);
  }

  private synchronized void keep(HttpExchange exchange, JsonNode body) {
    if (takenIds.add(exchange.getRequestHeaders().getFirst("webhook-id"))) {
      taken.add(body);
    }
  }

  private static void reply(HttpExchange exchange, int status) throws IOException {
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  private static List<String> data(String field, Stream<JsonNode> bodies) {
    return bodies.map(body -> body.get("data").get(field).asText()).toList();
  }

  private Cli webhook(Object... options) {
    return Cli.run(Stream.concat(Stream.of(arguments(options)), Stream.of("--exit")).toArray());
  }

  private Object[] arguments(Object... options) {
    String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/token";
    return onGame(List.of("connect", "webhook", url, "--secret-file", secrets), options);
  }

  private Cli parked(Object... options) {
    return Cli.run(onGame(List.of("connect", "parked"), options));
  }

  private Object[] onGame(List<Object> command, Object[] options) {
    var all = new ArrayList<>(command);
    all.addAll(List.of(options));
    all.addAll(
        List.of("--game", topic.game(), "--bootstrap-server", TestBroker.bootstrapServers()));
    return all.toArray();
  }

  private static String secret(String key) {
    return "whsec_" + Base64.getEncoder().encodeToString(key.getBytes(UTF_8));
  }
}
