package dev.laurel.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/**
 * A registry that speaks Confluent's REST API, as Apicurio, Karapace and Redpanda also do. Each
 * call asks it once, and throws {@link RegistryException} if that fails. Safe between threads.
 */
public final class SchemaRegistry {
  /** The setting, beside those for Kafka, that names the registry, or is {@code none}. */
  public static final String URL = "schema.registry.url";

  /** The setting for {@code user:password}, which can also be given in the URL. */
  public static final String USER_INFO = "basic.auth.user.info";

  private static final int LONGEST_SCHEMA = 256 * 1024;
  private static final int MOST_REFERENCES = 100;

  private final RegistryConnection connection;

  private SchemaRegistry(RegistryConnection connection) {
    this.connection = connection;
  }

  /**
   * The registry that these settings name, if any.
   *
   * @throws ConfigException if that is no URL
   */
  public static @Nullable SchemaRegistry in(Map<String, ?> settings) {
    Object url = settings.get(URL);
    Object login = settings.get(USER_INFO);
    return url == null || url.equals("none")
        ? null
        : new SchemaRegistry(
            new RegistryConnection(url.toString(), login == null ? null : login.toString()));
  }

  /** Registers the schema of a topic's values, or finds it if someone else has. */
  public Encoding.Registered register(String topic, Schema schema) {
    String subject = subject(topic + "-value");
    var request = Map.of("schema", schema.toString());
    // Looking first lets a login that may only read use what an operator has registered.
    JsonNode answer = connection.find(subject, request);
    if (answer == null) {
      answer = connection.find(subject + "/versions", request);
    }
    if (answer == null || !answer.path("id").isInt()) {
      throw connection.notARegistry();
    }
    return new Encoding.Registered(answer.path("id").intValue());
  }

  /** Looks up a schema by id, with all that it refers to. An unknown id is {@code Unusable}. */
  public RegisteredSchema find(int id) {
    JsonNode answer = connection.find("/schemas/ids/" + id, null);
    if (answer == null) {
      return new RegisteredSchema.Unusable("The schema registry has no schema " + id + ".");
    }
    if (!answer.path("schema").isTextual()) {
      throw connection.notARegistry();
    }
    String type = answer.path("schemaType").asText("AVRO");
    if (type.equals("JSON")) {
      return new RegisteredSchema.Json();
    }
    return type.equals("AVRO") ? avro(id, answer) : unusable(id, "is neither Avro nor JSON");
  }

  private RegisteredSchema avro(int id, JsonNode answer) {
    try {
      Schema schema = parse(answer, RegisteredSchema.parser(), new HashSet<>());
      if (schema.getType() != Schema.Type.RECORD) {
        return unusable(id, "is not a record");
      }
      return schema.toString().length() > LONGEST_SCHEMA
          ? unusable(id, "takes over %,d characters".formatted(LONGEST_SCHEMA))
          : new RegisteredSchema.Avro(schema);
    } catch (RegistryException down) {
      throw down;
    } catch (RuntimeException | StackOverflowError invalid) {
      return unusable(id, "is not valid Avro, or refers to over " + MOST_REFERENCES + " others");
    }
  }

  private Schema parse(JsonNode answer, Schema.Parser parser, Set<String> fetched) {
    for (JsonNode reference : answer.path("references")) {
      String path =
          subject(reference.path("subject").asText())
              + "/versions/"
              + reference.path("version").asInt();
      if (fetched.size() < MOST_REFERENCES && fetched.add(path)) {
        JsonNode referred = connection.find(path, null);
        if (referred != null) {
          parse(referred, parser, fetched);
        }
      }
    }
    return parser.parse(answer.path("schema").asText());
  }

  private static String subject(String name) {
    return "/subjects/" + URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  private static RegisteredSchema unusable(int id, String fault) {
    return new RegisteredSchema.Unusable("The registry's schema %d %s.".formatted(id, fault));
  }
}
