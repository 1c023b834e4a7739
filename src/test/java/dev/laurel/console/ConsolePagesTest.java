package dev.laurel.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.http.access.Binding;
import dev.laurel.server.InstanceServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsolePagesTest {
  private static final Path FILES = Path.of("main/resources/dev/laurel/console");
  private static final InstanceServer SERVING =
      new InstanceServer(Binding.loopback(0), System.err::println);
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @AfterAll
  static void stop() {
    SERVING.close();
  }

  @Test
  void everyFileIsServedWithAPolicyThatAdmitsNothingFromOutside() throws Exception {
    assertThat(files()).hasSizeGreaterThan(20);
    for (Path file : files()) {
      String name = FILES.relativize(file).toString().replace('\\', '/');
      HttpResponse<String> answer = get(name.equals("index.html") ? "/" : "/console/" + name);

      assertThat(answer.body()).as(name).isEqualTo(Files.readString(file));
      assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'none'", "script-src 'self';", "trusted-types 'none'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"absent.js", "ConsolePages.class", "core", "..%2Fdemo%2Fcatalog.yaml"})
  void nothingElseOnTheClassPathIsServed(String name) throws Exception {
    assertThat(get("/console/" + name).statusCode()).isIn(400, 404);
  }

  private static List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(FILES)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private static HttpResponse<String> get(String path) throws Exception {
    var request = HttpRequest.newBuilder(URI.create(SERVING.server().url() + path)).build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
