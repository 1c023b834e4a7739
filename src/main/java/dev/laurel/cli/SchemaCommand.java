package dev.laurel.cli;

import dev.laurel.engine.catalog.Grammar;
import dev.laurel.history.authoring.JsonSchema;
import dev.laurel.history.scenario.ScenarioGrammar;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Print a JSON Schema of the catalog, for completion in editors.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  laurel schema > catalog.schema.json",
      "  laurel schema --scenarios > scenarios.schema.json"
    })
final class SchemaCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(names = "--scenarios", description = "Print that of scenario files instead.")
  private boolean scenarios;

  SchemaCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    terminal.result(JsonSchema.of(scenarios ? ScenarioGrammar.FILE : Grammar.CATALOG));
    return ExitCode.FINE;
  }
}
