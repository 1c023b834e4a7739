package dev.laurel.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.laurel.broker.TestBroker;
import dev.laurel.cli.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlOptionTest {
  @Test
  void addressNeedsNoSchemeAndIsNamedIfNothingIsThere() {
    String nowhere = "127.0.0.1:" + TestBroker.freePort();

    assertOneLine(Cli.run("rarity", "--url", nowhere + "/"), 1, "at http://" + nowhere + ". Start");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ftp://127.0.0.1", "127.0.0.1:99999", "http://a b", "127.0.0.1?x"})
  void whatIsNoAddressIsBadUsage(String url) {
    assertOneLine(Cli.run("rarity", "--url", url), 2, "must be like http://127.0.0.1:8080");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<html>", "{}", "null", ""})
  void otherProgramsAnswerIsNotTakenForAnEmptyGame(String body) throws IOException {
    var other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    other.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
    other.start();
    try {
      String url = "127.0.0.1:" + other.getAddress().getPort();

      assertOneLine(Cli.run("rarity", "--url", url), 1, "is not Laurel");
    } finally {
      other.stop(0);
    }
  }

  private static void assertOneLine(Cli result, int exitCode, String words) {
    assertThat(result.err()).hasLineCount(1).contains(words);
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(exitCode);
  }
}
