package dev.laurel.admin;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.change.Deployed;
import dev.laurel.engine.change.Difference;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game's deployed catalogs, each loaded once. They may use plugins that are not at hand. */
final class PastCatalogs {
  private final Map<String, CustomMeasure> plugins;
  private @Nullable Deployed deployed;
  private int catalogVersions;
  private @Nullable Catalog latest;

  PastCatalogs(Map<String, CustomMeasure> plugins) {
    this.plugins = plugins;
  }

  synchronized Catalog load(Command.Deploy deploy) {
    if (latest == null || !deploy.holds(latest.files())) {
      latest = Catalog.sketch(deploy.files(), plugins);
    }
    latest = latest.bound(deploy.layout());
    return latest;
  }

  synchronized Difference compare(Commands commands, Catalog next, Refolds refolds) {
    List<Command.Deploy> all = commands.deploys();
    // A caller that has just lost a race to deploy knows fewer deploys than the winner.
    if (deployed == null || all.size() < catalogVersions) {
      deployed = new Deployed(load(all.get(0)));
      catalogVersions = 1;
    }
    for (; catalogVersions < all.size(); catalogVersions++) {
      deployed.add(load(all.get(catalogVersions)));
    }
    return deployed.compare(next, refolds);
  }
}
