package dev.laurel.schemas;

import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** What a schema registry says of an id. */
public sealed interface RegisteredSchema {
  /** Returns a parser that, like the registries, checks neither names nor defaults. */
  static Schema.Parser parser() {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  }

  /** An Avro record, with the types that it refers to written out. */
  record Avro(Schema schema) implements RegisteredSchema {}

  /** A JSON Schema, so plain JSON follows the id. */
  record Json() implements RegisteredSchema {}

  /** Unknown there, or of a kind that Laurel cannot read. {@code why} is a sentence. */
  record Unusable(String why) implements RegisteredSchema {}
}
