package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** HTTP to a schema registry. Its error messages never show the password. */
final class RegistryConnection {
  private static final JsonMapper JSON = new JsonMapper();
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final int TIMEOUT_MILLIS = 5_000;
  private static final int LARGEST_ANSWER = 16 << 20;

  private final String base;
  private final @Nullable String login;

  RegistryConnection(String url, @Nullable String login) {
    URI uri = parse(url.strip());
    // Not getHost, which has none for a container's name with an underscore.
    String authority = uri.getRawAuthority();
    base =
        uri.getScheme()
            + "://"
            + authority.substring(authority.lastIndexOf('@') + 1)
            + uri.getRawPath().replaceAll("/+$", "");
    int at = uri.getAuthority().lastIndexOf('@');
    this.login = at < 0 ? login : uri.getAuthority().substring(0, at);
  }

  private static URI parse(String url) {
    try {
      var uri = new URI(url);
      if (url.matches("https?://[^/]*(/[^@]*)?")
          && uri.getRawAuthority() != null
          && uri.getRawAuthority().matches("(.*@)?([\\w.-]+|\\[.+])(:\\d{1,4}|:[0-6]\\d{4})?")
          && uri.getPort() <= 65_535) {
        return uri;
      }
    } catch (URISyntaxException quotesThePassword) {
      // Refused below.
    }
    throw new ConfigException(
        "The schema registry must be one URL, as in http://localhost:8081, with any password in it"
            + " percent-encoded.");
  }

  /**
   * Sends a GET, or a POST if there is a request. Returns null only if the registry itself says
   * that it has no such thing: a bare 404 may come from a proxy, or from a wrong path.
   */
  @Nullable JsonNode find(String path, @Nullable Map<String, String> request) {
    try {
      HttpURLConnection http = send(path, request);
      int status = http.getResponseCode();
      JsonNode answer = answer(status < 400 ? http.getInputStream() : http.getErrorStream());
      if (status == 200) {
        return answer;
      }
      if (status == 404 && answer.path("error_code").asInt() / 100 == 404) {
        return null;
      }
      throw failure(status, answer.path("message").asText(""));
    } catch (IOException failure) {
      throw new RegistryException(
          "The schema registry at %s does not answer (%s).".formatted(base, failure.getMessage()),
          false);
    }
  }

  private HttpURLConnection send(String path, @Nullable Map<String, String> request)
      throws IOException {
    var http = (HttpURLConnection) URI.create(base + path).toURL().openConnection();
    http.setConnectTimeout(TIMEOUT_MILLIS);
    http.setReadTimeout(TIMEOUT_MILLIS);
    // A redirect could take the password elsewhere.
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("Accept", MEDIA_TYPE + ", application/json");
    if (login != null) {
      http.setRequestProperty(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    if (request != null) {
      http.setDoOutput(true);
      http.setRequestProperty("Content-Type", MEDIA_TYPE);
      try (OutputStream out = http.getOutputStream()) {
        JSON.writeValue(out, request);
      }
    }
    return http;
  }

  private static JsonNode answer(@Nullable InputStream body) throws IOException {
    try (body) {
      return body == null ? JSON.missingNode() : JSON.readTree(body.readNBytes(LARGEST_ANSWER));
    } catch (JsonProcessingException somePage) {
      return JSON.missingNode();
    }
  }

  private RegistryException failure(int status, String message) {
    if (status == 404 || status == 405 || status < 400) {
      return notARegistry();
    }
    String said = message.lines().findFirst().orElse("");
    return new RegistryException(
        "The schema registry at %s answers %d. %s"
            .formatted(
                base,
                status,
                status == 401 || status == 403
                    ? "Check " + SchemaRegistry.USER_INFO + ", and that login's rights."
                    : said.substring(0, Math.min(said.length(), 300)))
            .strip(),
        status < 500 && status != 408 && status != 429);
  }

  RegistryException notARegistry() {
    return new RegistryException(
        base
            + " does not answer as a schema registry does. Check the URL; Apicurio's ends in"
            + " /apis/ccompat/v7.",
        true);
  }
}
