package dev.laurel.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Calls a server of the test's own, and holds every answer to the OpenAPI document. */
public record ApiClient(String url) {
  static final HttpClient HTTP = Wire.client();

  /** The body of an answer that must be 200. Headers are names and values in turn. */
  public JsonNode json(String path, String... headers) {
    HttpResponse<String> response = get(path, headers);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return ApiDocument.parse(response.body());
  }

  /** The {@code detail} of an answer that must have this status. */
  public String problem(int status, String path, String... headers) {
    HttpResponse<String> response = get(path, headers);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return ApiDocument.parse(response.body()).get("detail").asText();
  }

  public HttpResponse<String> get(String path, String... headers) {
    return send(request(path, headers).build());
  }

  public HttpResponse<String> post(String path, byte[] body, String... headers) {
    return send(request(path, headers).POST(BodyPublishers.ofByteArray(body)).build());
  }

  public HttpRequest.Builder request(String path, String... headers) {
    var request = HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofMinutes(2));
    return headers.length == 0 ? request : request.headers(headers);
  }

  public HttpResponse<String> send(HttpRequest request) {
    try {
      HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
      ApiDocument.check(response, response.body());
      return response;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException stopped) {
      throw new IllegalStateException(stopped);
    }
  }
}
