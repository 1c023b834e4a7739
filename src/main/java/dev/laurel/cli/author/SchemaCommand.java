package dev.laurel.cli.author;

import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.engine.grammar.Grammar;
import dev.laurel.offline.draft.JsonSchema;
import dev.laurel.testkit.scenario.ScenarioGrammar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print a JSON Schema of the catalog, for completion in editors.",
    footer = {
      "  laurel schema > catalog.schema.json",
      "  laurel schema --scenarios > scenarios.schema.json"
    })
public final class SchemaCommand extends Subcommand {

  @Option(names = "--scenarios", description = "Print that of scenario files instead.")
  private boolean scenarios;

  @Override
  public Integer call() {
    terminal.result(JsonSchema.of(scenarios ? ScenarioGrammar.FILE : Grammar.CATALOG));
    return ExitCode.FINE;
  }
}
