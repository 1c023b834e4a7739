package dev.laurel.admin;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Refolds;
import dev.laurel.engine.change.Deployed;
import dev.laurel.engine.change.Difference;
import dev.laurel.engine.measure.CustomMeasure;
import dev.laurel.history.log.Command;
import dev.laurel.history.log.Commands;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game's deployed catalogs, each loaded once. They may use plugins that are not at hand. */
final class PastCatalogs {
  private final Map<String, CustomMeasure> plugins;
  private @Nullable Deployed deployed;
  private int editions;
  private @Nullable Catalog latest;

  PastCatalogs(Map<String, CustomMeasure> plugins) {
    this.plugins = plugins;
  }

  synchronized Catalog load(Command.Deploy deploy) {
    if (latest == null || !deploy.holds(latest.files())) {
      latest = Catalog.sketch(deploy.files(), plugins);
    }
    latest = latest.seated(deploy.roster());
    return latest;
  }

  synchronized Difference compare(Commands commands, Catalog next, Refolds refolds) {
    List<Command.Deploy> all = commands.deploys();
    // A caller that has just lost a race to deploy knows fewer deploys than the winner.
    if (deployed == null || all.size() < editions) {
      deployed = new Deployed(load(all.get(0)));
      editions = 1;
    }
    for (; editions < all.size(); editions++) {
      deployed.add(load(all.get(editions)));
    }
    return deployed.compare(next, refolds);
  }
}
