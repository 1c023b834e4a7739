package dev.laurel.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds requests and answers to the OpenAPI document. */
public final class ApiDocument {
  private static final JsonNode DOCUMENT = OpenApi.document();
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
  private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

  private ApiDocument() {}

  /** Fails unless the document gives this route this status, media type and body. */
  public static void check(HttpResponse<?> response, String body) {
    String method = response.request().method();
    URI uri = response.uri();
    JsonNode operation = operation(method, uri.getRawPath());
    String type = response.headers().firstValue("Content-Type").orElse("").split(";", 2)[0];
    JsonNode responses = operation.path("responses");
    JsonNode documented = responses.path(Integer.toString(response.statusCode()));
    if (documented.isMissingNode() && response.statusCode() >= 400) {
      documented = resolved(responses.path("default"));
    }
    assertThat(documented.isMissingNode())
        .as("%s %s gave the undocumented status %d: %s", method, uri, response.statusCode(), body)
        .isFalse();
    if (response.statusCode() < 300) {
      checkParameters(operation, uri);
    }
    JsonNode content = resolved(documented).path("content");
    if (content.isMissingNode()) {
      assertThat(body).isEmpty();
      return;
    }
    JsonNode media = content.has(type) ? content.get(type) : content.get(wildcard(type));
    assertThat(media != null).as("%s %s gave the undocumented %s", method, uri, type).isTrue();
    if (type.matches("application/(problem\\+)?json")) {
      check(media.path("schema"), body);
    } else if (type.equals("application/x-ndjson") && media.has("schema")) {
      body.lines().forEach(line -> check(media.path("schema"), line));
    }
  }

  /** Holds JSON to one of the document's named schemas. */
  public static JsonNode check(String schema, String json) {
    return check(DOCUMENT.at("/components/schemas/" + schema), json);
  }

  private static JsonNode check(JsonNode schema, String json) {
    assertThat(schema.isObject()).as("a schema for %s", json).isTrue();
    JsonNode value = parse(json);
    assertThat(SCHEMAS.computeIfAbsent(schema, ApiDocument::compile).validate(value))
        .as(json)
        .isEmpty();
    return value;
  }

  static JsonNode parse(String json) {
    try {
      return Wire.JSON.readTree(json);
    } catch (IOException malformed) {
      throw new UncheckedIOException(json, malformed);
    }
  }

  // A schema refers to others from the document's root, so it takes them along.
  private static Schema compile(JsonNode schema) {
    ObjectNode whole = schema.deepCopy();
    whole.set("components", DOCUMENT.get("components"));
    return REGISTRY.getSchema(whole);
  }

  private static void checkParameters(JsonNode operation, URI uri) {
    var known = new ArrayList<String>();
    known.add("access_token");
    operation.path("parameters").forEach(one -> known.add(resolved(one).path("name").asText()));
    if (uri.getRawQuery() != null) {
      for (String pair : uri.getRawQuery().split("&", -1)) {
        assertThat(known).as("the parameters of %s", uri).contains(pair.split("=", 2)[0]);
      }
    }
  }

  private static JsonNode operation(String method, String path) {
    return DOCUMENT.get("paths").properties().stream()
        .filter(route -> path.matches(route.getKey().replaceAll("\\{\\w+}", "[^/]+")))
        .min(Comparator.comparing(route -> route.getKey().contains("{")))
        .map(route -> route.getValue().get(method.toLowerCase(Locale.ROOT)))
        .orElseThrow(() -> new AssertionError(method + " " + path + " is not documented."));
  }

  private static JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.at(node.get("$ref").asText().substring(1)) : node;
  }

  private static String wildcard(String type) {
    return type.replaceFirst("/.*", "/*");
  }
}
