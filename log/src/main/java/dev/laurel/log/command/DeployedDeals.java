package dev.laurel.log.command;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Deal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The deal of each deploy, read from its files when a period first needs it. For any thread. */
final class DeployedDeals {
  private final Map<String, Deal> byToken = new ConcurrentHashMap<>();

  /** Keeps the deal of a deploy whose catalog is loaded already, and gives it the earlier ones. */
  Catalog attach(Catalog catalog, Command.Deploy deploy, Commands commands) {
    if (catalog.deal().members().isEmpty()) {
      return catalog;
    }
    byToken.putIfAbsent(deploy.token(), catalog.deal());
    int own = deploy.layout().catalogVersion();
    List<Command.Deploy> deploys = commands.deploys().subList(0, own + 1);
    return catalog.following(
        (start, command) -> {
          int dealer = dealer(deploys, start, command);
          return dealer == own ? null : deal(deploys.get(dealer));
        });
  }

  /** A deploy by version 1 has no time. It dealt all the past anew, so it counts as the first. */
  private static int dealer(List<Command.Deploy> deploys, long start, int command) {
    int at = deploys.size() - 1;
    for (; at > 0; at--) {
      long time = deploys.get(at).layout().time();
      if (time == 0 || (time <= start && deploys.get(at).sequence() <= command)) {
        break;
      }
    }
    return at;
  }

  private Deal deal(Command.Deploy deploy) {
    return byToken.computeIfAbsent(
        deploy.token(), unused -> Catalog.sketch(deploy.files(), Map.of()).deal());
  }
}
