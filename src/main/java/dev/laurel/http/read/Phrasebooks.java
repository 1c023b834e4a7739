package dev.laurel.http.read;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.Icon;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Keeps the phrasebooks in use. While a deploy takes effect, they are of several catalogs. */
final class Phrasebooks {
  private static final int MOST_CATALOGS = 4;
  private static final int MOST_ACHIEVEMENTS_IN_BOOKS = 100_000;

  /** All that is kept of one catalog, so that it goes together. */
  private record Offer(
      Set<String> languages, Map<String, Icon> icons, LoadingCache<Languages, Phrasebook> books) {}

  private final LoadingCache<Catalog, Offer> offers =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(MOST_CATALOGS)
          .build(Phrasebooks::offer);

  Phrasebook of(Catalog catalog, Context request) {
    return of(catalog, request.header(Header.ACCEPT_LANGUAGE));
  }

  Phrasebook of(Catalog catalog, @Nullable String acceptLanguage) {
    Offer offer = offers.get(catalog);
    return offer.books().get(Languages.of(acceptLanguage, offer.languages()));
  }

  /** Also of a catalog that a page was made from just now, though another is newer. */
  Optional<Icon> icon(Catalog newest, String hash) {
    return find(offers.get(newest), hash)
        .or(() -> offers.asMap().values().stream().flatMap(o -> find(o, hash).stream()).findAny());
  }

  private static Optional<Icon> find(Offer offer, String hash) {
    return offer.icons().values().stream().filter(icon -> icon.hash().equals(hash)).findAny();
  }

  private static Offer offer(Catalog catalog) {
    var languages = new TreeSet<String>();
    for (Achievement achievement : catalog.achievements()) {
      languages.addAll(achievement.display().name().byLocale().keySet());
      languages.addAll(achievement.display().description().byLocale().keySet());
      achievement.tiers().forEach(tier -> languages.addAll(tier.name().byLocale().keySet()));
    }
    languages.remove("und");
    Map<String, Icon> icons = Icon.in(catalog);
    return new Offer(
        languages,
        icons,
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(
                Math.max(1, MOST_ACHIEVEMENTS_IN_BOOKS / (500 + catalog.achievements().size())))
            .build(wanted -> new Phrasebook(catalog, icons, wanted)));
  }
}
