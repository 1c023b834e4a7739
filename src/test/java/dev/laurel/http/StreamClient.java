package dev.laurel.http;

import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Listens to server-sent events, and holds each to the OpenAPI document. */
public final class StreamClient implements AutoCloseable {
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final Stream<String> body;
  private final Thread reader;

  /** Returns once the server has answered. */
  public StreamClient(ApiClient api, String path, String... headers)
      throws IOException, InterruptedException {
    HttpResponse<Stream<String>> response =
        ApiClient.HTTP.send(
            api.request(path, headers).build(), HttpResponse.BodyHandlers.ofLines());
    assertThat(response.statusCode()).isEqualTo(200);
    ApiDocument.check(response, "");
    body = response.body();
    reader = new Thread(this::read);
    reader.start();
  }

  private void read() {
    try {
      body.forEach(lines::add);
    } catch (UncheckedIOException cut) {
      // The test sees that it has ended.
    }
  }

  /** All the entries so far, once there are at least this many. */
  public List<JsonNode> await(int count) {
    patiently()
        .until(() -> hasEnded() || lines().filter(l -> l.startsWith("data")).count() >= count);
    var entries = new ArrayList<JsonNode>();
    String id = null;
    for (String line : lines) {
      if (line.startsWith("id: ")) {
        id = line.substring("id: ".length());
      } else if (line.startsWith("data: ")) {
        JsonNode entry = ApiDocument.check("Entry", line.substring("data: ".length()));
        assertThat(id).isIn(null, entry.get("sequence").asText());
        entries.add(entry);
      }
    }
    assertThat(entries).hasSizeGreaterThanOrEqualTo(count);
    return entries;
  }

  public Stream<String> lines() {
    return lines.stream();
  }

  public boolean hasEnded() {
    return !reader.isAlive();
  }

  @Override
  public void close() {
    body.close();
    reader.interrupt();
  }
}
