package dev.laurel.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.http.access.Binding;
import dev.laurel.http.access.SealedPeers;
import dev.laurel.server.InstanceServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server with no pipeline behind it, so a request that gets through is told 503. */
class QueryServerTest {
  private static final InstanceServer SERVING =
      new InstanceServer(Binding.loopback(0), System.err::println);
  private static final String RARITY = "GET /v1/rarity";

  @AfterAll
  static void stop() {
    SERVING.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: 127.0.0.1:8080",
        "Host: LOCALHOST",
        "Host: localhost:9000\r\nOrigin: http://localhost:9000\r\nSec-Fetch-Site: same-origin",
        "Host: localhost\r\nSec-Fetch-Site: none"
      })
  void localCallerIsToldToComeBackWhileItStarts(String headers) throws IOException {
    assertThat(problem(RARITY, headers, 503)).contains("Retry-After: 1", "still starting");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: games.example",
        "Host: localhost.games.example:8080",
        "Host: localhost\r\nOrigin: https://games.example",
        "Host: localhost:8080\r\nOrigin: http://localhost:3000",
        "Host: localhost\r\nOrigin: null",
        "Host: localhost\r\nSec-Fetch-Site: cross-site"
      })
  void pageFromAnotherOriginIsRefused(String headers) throws IOException {
    assertThat(problem(RARITY, headers, 403)).doesNotContain("Access-Control");
    problem("POST " + SealedPeers.PATH, headers, 403);
  }

  @Test
  void eventSourceIsToldToComeBackInTheOneWayThatItHeeds() {
    var api = new ApiClient(SERVING.server().url());
    String stream = "/v1/players/ann/stream";

    var answer = api.get(stream, "Accept", "text/event-stream");

    assertThat(answer.statusCode()).isEqualTo(200);
    assertThat(answer.body()).isEqualTo("retry: 1000\n");
    assertThat(api.problem(503, stream)).contains("still starting");
  }

  @Test
  void everyErrorIsAProblem() throws IOException {
    assertThat(problem("GET /v1/nothing", "Host: localhost", 404)).contains("no such route");
    assertThat(problem("DELETE /v1/rarity", "Host: localhost", 405)).contains("Allow: GET");
    problem("GET /v1/%zz", "Host: localhost", 400);
    problem(RARITY, "Accept: text/html", 400);
  }

  // Java's HTTP client would not send a Host of the test's choosing.
  private static String problem(String request, String headers, int status) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), SERVING.server().port())) {
      socket.setSoTimeout(60_000);
      String text = request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(text.getBytes(UTF_8));
      String response = new String(socket.getInputStream().readAllBytes(), UTF_8);

      assertThat(response).startsWith("HTTP/1.1 " + status).contains(ProblemDetails.MEDIA_TYPE);
      String body = response.substring(response.indexOf("\r\n\r\n"));
      assertThat(Wire.JSON.readValue(body, ProblemDetails.class).status()).isEqualTo(status);
      return response;
    }
  }
}
