package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** A schema registry on loopback that can be made to fail, as a real one cannot on demand. */
public final class StubRegistry implements AutoCloseable {
  static final String PASSWORD = "s3cr/t";

  private static final JsonMapper JSON = new JsonMapper();

  static {
    // Or each answer waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public final AtomicInteger failedRequests = new AtomicInteger();

  private final HttpServer server;
  private final Map<String, Map<String, ?>> answers = new HashMap<>();
  private final Map<String, Integer> ids = new HashMap<>();
  private volatile int failure;

  public StubRegistry() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  public String url() {
    return "http://laurel:s3cr%2Ft@127.0.0.1:" + server.getAddress().getPort();
  }

  /** Answers everything with this status and a proxy's page, or with 0 as it should. */
  public void failWith(int status) {
    failure = status;
  }

  public void put(int id, Schema schema) {
    put("/schemas/ids/" + id, Map.of("schema", schema.toString()));
  }

  public synchronized void put(String path, Map<String, ?> answer) {
    answers.put(path, answer);
  }

  private synchronized void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    JsonNode request = JSON.readTree(exchange.getRequestBody());
    String login = Base64.getEncoder().encodeToString(("laurel:" + PASSWORD).getBytes(UTF_8));
    if (failure != 0) {
      failedRequests.incrementAndGet();
      send(exchange, failure, "<html>No upstream</html>".getBytes(UTF_8));
    } else if (!("Basic " + login).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, 403, JSON.writeValueAsBytes(Map.of("error_code", 403)));
    } else if (path.endsWith("/versions")) {
      String schema = request.path("schema").asText();
      int id = ids.computeIfAbsent(schema, first -> ids.size() + 1);
      put("/schemas/ids/" + id, Map.of("schema", schema));
      send(exchange, 200, JSON.writeValueAsBytes(Map.of("id", id)));
    } else if (answers.containsKey(path)) {
      send(exchange, 200, JSON.writeValueAsBytes(answers.get(path)));
    } else {
      send(exchange, 404, JSON.writeValueAsBytes(Map.of("error_code", 40403)));
    }
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  /** A schema, in JSON with single quotes. */
  public static Schema schema(String json) {
    return new Schema.Parser().parse(json.replace('\'', '"'));
  }

  /** A record, given in Avro's JSON with single quotes, as a registry's serializer writes it. */
  public static byte[] framed(int id, Schema schema, String json) throws IOException {
    var decoder = DecoderFactory.get().jsonDecoder(schema, json.replace('\'', '"'));
    var out = new ByteArrayOutputStream();
    out.write(header(id));
    new GenericDatumWriter<>(schema)
        .write(
            new GenericDatumReader<>(schema).read(null, decoder),
            EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
  }

  static byte[] header(int id) {
    return ByteBuffer.allocate(5).put((byte) 0).putInt(id).array();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
