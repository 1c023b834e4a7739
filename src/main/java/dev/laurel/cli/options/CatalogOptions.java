package dev.laurel.cli.options;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.measure.CustomMeasure;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code --catalog} and {@code --plugins}. */
public final class CatalogOptions {
  @Option(
      names = "--catalog",
      required = true,
      paramLabel = "CATALOG",
      description = "A YAML or JSON file, or a folder of them.")
  private Path path = Path.of("");

  @Mixin private final PluginOption plugins = new PluginOption();

  public Catalog load() {
    return plugins.load(path);
  }

  public Catalog load(Path other) {
    return plugins.load(other);
  }

  /** For loading other catalogs, such as the one that a cluster has stored. */
  public Map<String, CustomMeasure> plugins() {
    return plugins.measures();
  }
}
