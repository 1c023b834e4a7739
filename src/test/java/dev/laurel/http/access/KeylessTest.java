package dev.laurel.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.http.Need;
import dev.laurel.http.Router.Route;
import dev.laurel.server.InstanceServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default: on loopback, with no keys, and with whatever a browser sends for a foreign page. */
class KeylessTest {
  private static final InstanceServer SERVING =
      new InstanceServer(Binding.loopback(0), System.err::println);
  private static final String LINK =
      "Host: localhost\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document";

  @AfterAll
  static void stop() {
    SERVING.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: rebound.example:8080\r\nSec-Fetch-Site: same-origin",
        "Host: 127.0.0.1.rebound.example",
        "Host: localhost:8080\r\nOrigin: http://localhost:3000",
        "Host: localhost:8080\r\nSec-Fetch-Site: same-site",
        "Host: localhost\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: iframe",
        "Host: localhost\r\nOrigin: null\r\nAuthorization: Bearer anything"
      })
  void foreignPageIsRefusedAtEveryRoute(String headers) throws IOException {
    for (Route route : SERVING.server().routes()) {
      if (!route.path().startsWith("/v1/icons/")) {
        assertThat(call(route, headers))
            .as(route.toString())
            .startsWith("HTTP/1.1 403")
            .doesNotContain("Access-Control");
      }
    }
  }

  @Test
  void linkOrFormOnAForeignPageReachesOnlyWhatIsPublic() throws IOException {
    for (Route route : SERVING.server().routes()) {
      assertThat(call(route, LINK).startsWith("HTTP/1.1 403"))
          .as(route.toString())
          .isEqualTo(route.need() != Need.ANYONE);
    }
  }

  @Test
  void preflightAllowsOnlyReading() throws IOException {
    String asks =
        "Host: localhost\r\nOrigin: https://game.example\r\nAccess-Control-Request-Method: ";

    assertThat(call("OPTIONS /v1/players/ann/log", asks + "GET"))
        .startsWith("HTTP/1.1 204")
        .contains("Access-Control-Allow-Origin: *", "Authorization", "Last-Event-ID");
    assertThat(call("OPTIONS /v1/events", asks + "POST")).startsWith("HTTP/1.1 403");
  }

  @Test
  void instanceIsLiveButNotReadyBeforeItsPipelineAndSendsItsSecurityHeaders() throws IOException {
    assertThat(call("GET /health/ready", "Host: localhost")).startsWith("HTTP/1.1 503");
    assertThat(call("HEAD /health/ready", "Host: localhost")).startsWith("HTTP/1.1 503");
    assertThat(call("GET /metrics", "Host: localhost")).contains("laurel_ready 0");
    assertThat(call("GET /health/live", "Host: localhost"))
        .startsWith("HTTP/1.1 200")
        .contains("nosniff", "frame-ancestors 'none'", "Cache-Control: no-store", "starting")
        .doesNotContain("Server:");
  }

  private static String call(Route route, String headers) throws IOException {
    return call(route.method() + " " + route.path().replaceAll("[{<]\\w+[}>]", "x"), headers);
  }

  // Java's HTTP client would not send a Host of the test's choosing.
  private static String call(String request, String headers) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), SERVING.server().port())) {
      socket.setSoTimeout(60_000);
      String text = request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(text.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
