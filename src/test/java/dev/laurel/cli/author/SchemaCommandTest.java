package dev.laurel.cli.author;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.laurel.cli.Cli;
import dev.laurel.engine.file.CatalogFiles;
import dev.laurel.engine.grammar.Grammar;
import dev.laurel.engine.yaml.Errors;
import dev.laurel.engine.yaml.FormChecker;
import dev.laurel.engine.yaml.YamlReader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final Schema CATALOG = REGISTRY.getSchema(Cli.run("schema").out());
  private static final Schema SCENARIOS =
      REGISTRY.getSchema(Cli.run("schema", "--scenarios").out());

  private static JsonNode json(String yaml) {
    return JSON.valueToTree(YamlReader.read("file", yaml, new Errors()).get(0).plain());
  }

  @Test
  void schemasAreValidDraft7AndDescribeTheirKeys() {
    Schema draft7 = REGISTRY.getSchema(SchemaLocation.of("classpath:draft-07/schema"));

    assertThat(draft7.validate(CATALOG.getSchemaNode())).isEmpty();
    assertThat(draft7.validate(SCENARIOS.getSchemaNode())).isEmpty();
    assertThat(CATALOG.getSchemaNode().findValue("streak").get("description").asText())
        .contains("in a row");
  }

  @ParameterizedTest
  @MethodSource("dev.laurel.cli.author.ExamplesTest#examples")
  void everyExampleFits(Path example) {
    assertThat(CatalogFiles.read(example))
        .filteredOn(file -> !file.carriesIcon())
        .allSatisfy(file -> assertThat(CATALOG.validate(json(file.text()))).isEmpty());
    assertThat(CatalogFiles.scenariosBeside(example))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(SCENARIOS.validate(json(file.text()))).isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true  | achievements: {a: {event: x, streak: Day, rest: [sunday], within: 1.5h}}",
        "true  | events: {login: , hit: {tags: [string], n: {type: int, default: 0}}}",
        "false | achievments: {}",
        "false | achievements: {a: {event: x, taget: 3}}",
        "false | achievements: {a: {event: x, target: many}}",
        "false | achievements: {a: {event: x, within: 10}}",
        "false | achievements: {a: {event: x, repeat: twice}}",
        "false | achievements: {a: {event: [], first: 1}}",
        "false | achievements: {a: {event: x, first: 0}}",
        "false | achievements: {a: {event: x, tiers: [{name: gold}]}}",
        "false | achievements: {a: {event: x, when: {where: won}}}",
        "false | events: {hit: {damage: float}}",
        "false | pools: {awards: }"
      })
  void schemaAndCheckerAgree(boolean valid, String yaml) {
    var errors = new Errors();
    new FormChecker(errors).check(YamlReader.read("f", yaml, errors).get(0), Grammar.CATALOG, "f");

    assertThat(errors.any()).isEqualTo(!valid);
    assertThat(CATALOG.validate(json(yaml)).isEmpty()).isEqualTo(valid);
  }
}
