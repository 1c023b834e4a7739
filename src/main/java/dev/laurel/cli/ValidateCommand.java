package dev.laurel.cli;

import dev.laurel.engine.catalog.Catalog;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Check a catalog, and report every error in it.",
    footerHeading = "%nExamples:%n",
    footer = {"  laurel validate game.yaml", "  laurel validate --plugins plugins/ catalog/"})
final class ValidateCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "CATALOG", description = "A YAML or JSON file, or a folder of them.")
  private Path path = Path.of("");

  @Mixin private final PluginOption plugins = new PluginOption();

  ValidateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Catalog catalog = plugins.load(path);
    terminal.result(
        "%s is valid: game %s, %s, %s."
            .formatted(
                path,
                catalog.game(),
                SummaryText.count(catalog.events().size(), "event type"),
                SummaryText.count(catalog.achievements().size(), "achievement")));
    return ExitCode.FINE;
  }
}
