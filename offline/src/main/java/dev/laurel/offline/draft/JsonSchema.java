package dev.laurel.offline.draft;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laurel.engine.yaml.Durations;
import dev.laurel.engine.yaml.Form;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A {@link Form} as a JSON Schema, in draft 7, which is the newest that most editors read. */
public final class JsonSchema {
  private JsonSchema() {}

  public static String of(Form.Section file) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "Laurel: " + file.title());
    return describe(file, schema).toPrettyString();
  }

  private static ObjectNode describe(Form form, ObjectNode schema) {
    if (form instanceof Form.Basic basic) {
      return basic(basic, schema);
    }
    if (form instanceof Form.Choice choice) {
      // Editors complete from the enum. The pattern allows other letter cases, as the checker does.
      ArrayNode options = schema.putArray("anyOf");
      choice.words().forEach(options.addObject().putArray("enum")::add);
      options.addObject().put("type", "string").put("pattern", inAnyCase(choice.words()));
    } else if (form instanceof Form.Either either) {
      ArrayNode options = schema.putArray("anyOf");
      either.forms().forEach(option -> describe(option, options.addObject()));
    } else if (form instanceof Form.ListOf list) {
      schema.put("type", "array").put("minItems", list.mayBeEmpty() ? 0 : 1);
      describe(list.item(), schema.putObject("items"));
    } else if (form instanceof Form.MapOf map) {
      schema.putArray("type").add("object").add("null");
      describe(map.value(), schema.putObject("additionalProperties"));
    } else if (form instanceof Form.Section section) {
      section(section, schema);
    }
    return schema;
  }

  private static void section(Form.Section section, ObjectNode schema) {
    List<String> required =
        section.keys().stream().filter(Form.Keyword::required).map(Form.Keyword::name).toList();
    ArrayNode types = schema.putArray("type").add("object");
    if (required.isEmpty()) {
      types.add("null");
    } else {
      required.forEach(schema.putArray("required")::add);
    }
    schema.put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    for (Form.Keyword key : section.keys()) {
      describe(key.form(), properties.putObject(key.name()).put("description", key.meaning()));
    }
  }

  private static ObjectNode basic(Form.Basic basic, ObjectNode schema) {
    return switch (basic) {
      case TEXT, VALUE -> scalar(schema);
      case EXPRESSION -> scalar(schema).put("pattern", "\\S");
      case NUMBER -> schema.put("type", "number");
      case WHOLE -> schema.put("type", "integer");
      case COUNT -> schema.put("type", "integer").put("minimum", 1).put("maximum", 1_000_000_000);
      case BOOL -> schema.put("type", "boolean");
      case DURATION -> schema.put("type", "string").put("pattern", "^" + Durations.PATTERN + "$");
      case ANYTHING -> schema;
    };
  }

  private static ObjectNode scalar(ObjectNode schema) {
    schema.putArray("type").add("string").add("number").add("boolean");
    return schema;
  }

  private static String inAnyCase(List<String> words) {
    return Pattern.compile("[a-z]")
        .matcher("^(" + String.join("|", words) + ")$")
        .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]");
  }
}
