package dev.laurel.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laurel.benchmarks.rig.BenchmarkException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;

/**
 * An HTTP request, on a connection that is kept for the next.
 *
 * @param until for a stream, the text at which to hang up; otherwise empty
 */
record Request(String method, String path, String body, String until) {
  private static final int PATIENCE_MILLIS = 60_000;

  static Request get(String path) {
    return new Request("GET", path, "", "");
  }

  static Request stream(String path, String until) {
    return new Request("GET", path, "", until);
  }

  static Request post(String path, Map<String, ?> fields) {
    return new Request("POST", path, new ObjectMapper().valueToTree(fields).toString(), "");
  }

  /** The answer, which must have the status 200. */
  String to(String url) throws IOException {
    var http = (HttpURLConnection) URI.create(url + path).toURL().openConnection(Proxy.NO_PROXY);
    http.setRequestMethod(method);
    http.setReadTimeout(PATIENCE_MILLIS);
    http.setRequestProperty("Accept", "*/*");
    if (!body.isEmpty()) {
      http.setDoOutput(true);
      http.setRequestProperty("Content-Type", "application/json");
      http.getOutputStream().write(body.getBytes(UTF_8));
    }
    if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw new BenchmarkException("%s answered %d.".formatted(path, http.getResponseCode()));
    }
    try (InputStream in = http.getInputStream()) {
      return until.isEmpty() ? new String(in.readAllBytes(), UTF_8) : hangUpOn(http, in);
    }
  }

  private String hangUpOn(HttpURLConnection http, InputStream in) throws IOException {
    var text = new StringBuilder();
    var lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      text.append(line).append('\n');
      if (line.startsWith(until)) {
        break;
      }
    }
    http.disconnect();
    return text.toString();
  }
}
