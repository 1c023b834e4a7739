package dev.laurel.engine.change;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.engine.measure.Measure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A catalog that is to be deployed.
 *
 * @param plugins the names of the custom measures that it uses
 */
public record Proposal(Catalog catalog, Set<String> plugins) {
  private record Noted(CustomMeasure plugin, Set<String> used) implements CustomMeasure {
    @Override
    public String name() {
      return plugin.name();
    }

    @Override
    public Measure create(Arguments arguments) {
      used.add(name());
      return plugin.create(arguments);
    }
  }

  /** As {@link Catalog#loadDeployed}. {@link Deployed#compare} makes the other checks. */
  public static Proposal load(List<CatalogFile> files, Map<String, CustomMeasure> available) {
    var used = new TreeSet<String>();
    var noted = new TreeMap<String, CustomMeasure>();
    available.forEach((name, plugin) -> noted.put(name, new Noted(plugin, used)));
    return new Proposal(Catalog.loadDeployed(files, noted), used);
  }
}
