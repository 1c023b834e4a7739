package dev.laurel.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.ContentType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Serves the API's description, which is kept as YAML for the sake of those who edit it. */
public final class OpenApi implements Routes {
  // A class of its own, so that it is read on the first request and not at each start.
  private static final class Document {
    static final JsonNode JSON = read();
  }

  @Override
  public void addTo(Router router) {
    router.get(
        "/openapi.json",
        Need.ANYONE,
        request -> request.contentType(ContentType.JSON).result(Wire.bytes(document())));
  }

  static JsonNode document() {
    return Document.JSON;
  }

  private static JsonNode read() {
    try (InputStream yaml = OpenApi.class.getResourceAsStream("openapi.yaml")) {
      var load = new Load(LoadSettings.builder().build());
      return Wire.JSON.valueToTree(load.loadFromInputStream(Objects.requireNonNull(yaml)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
