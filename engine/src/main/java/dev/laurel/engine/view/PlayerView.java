package dev.laurel.engine.view;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.achievement.Achievement;
import dev.laurel.engine.achievement.Repeat;
import dev.laurel.engine.achievement.Rotation;
import dev.laurel.engine.achievement.Season;
import dev.laurel.engine.achievement.Tier;
import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.calendar.Period;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Progress;
import dev.laurel.engine.fold.Seasons;
import dev.laurel.engine.fold.Unlocks;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Holders;
import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Numbers;
import dev.laurel.engine.view.Account.Holding;
import dev.laurel.engine.view.Card.Line;
import dev.laurel.engine.view.Card.Status;
import dev.laurel.engine.view.Card.Unavailable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An account laid out against the catalog. Unless revealing, it has no trace of a hidden
 * achievement that the holder lacks. For one thread.
 */
public final class PlayerView {
  /**
   * What a rotation has drawn for the present period.
   *
   * @param ends when the next is drawn
   */
  public record Draw(String name, String period, long ends, List<String> achievements) {}

  private final Catalog catalog;
  private final Account account;
  private final Viewpoint viewpoint;
  private final boolean reveal;
  private final Scopes scopes;
  private final Seasons seasons;
  private final Holder nobody = new Holders<>(new MemoryStore(), 'N', Holder::new).get("");
  private final List<Card> cards;

  private PlayerView(
      Catalog catalog,
      Account account,
      Viewpoint viewpoint,
      boolean reveal,
      Predicate<Achievement> wanted) {
    this.catalog = catalog;
    this.account = account;
    this.viewpoint = viewpoint;
    this.reveal = reveal;
    scopes = new Scopes(catalog, viewpoint);
    seasons = new Seasons(catalog);
    cards = new ArrayList<>(catalog.achievements().size());
    for (Achievement achievement : catalog.achievements()) {
      if (wanted.test(achievement) && !isSecret(achievement)) {
        cards.add(card(achievement));
      }
    }
  }

  /** With every achievement: an owner's is held by the players who were paid for it. */
  public static PlayerView ofPlayer(
      Catalog catalog, Account account, Viewpoint viewpoint, boolean reveal) {
    return new PlayerView(catalog, account, viewpoint, reveal, achievement -> true);
  }

  public static PlayerView ofOwner(
      Catalog catalog, Account account, Viewpoint viewpoint, boolean reveal) {
    return new PlayerView(catalog, account, viewpoint, reveal, Unlocks::isOwned);
  }

  public Catalog catalog() {
    return catalog;
  }

  public Account account() {
    return account;
  }

  /** In catalog order. */
  public List<Card> cards() {
    return Collections.unmodifiableList(cards);
  }

  /** How many of the cards have a trophy. */
  public long unlocked() {
    return cards.stream().filter(card -> !card.trophies().isEmpty()).count();
  }

  public List<Draw> draws() {
    Map<String, Draw> draws = new LinkedHashMap<>();
    for (Card card : cards) {
      Achievement member = card.achievement();
      Rotation rotation = member.season().rotation();
      if (rotation != null && seasons.isDrawn(member, scopes.frame())) {
        draws
            .computeIfAbsent(rotation.name(), name -> draw(name, member))
            .achievements()
            .add(member.id());
      }
    }
    return List.copyOf(draws.values());
  }

  private Draw draw(String name, Achievement member) {
    Calendar calendar = member.scoping().calendar();
    Period period = requireNonNull(member.scoping().period());
    long present = calendar.number(period, scopes.frame());
    long ends = calendar.start(period, present + 1, calendar.zoneOf(scopes.frame()));
    return new Draw(name, calendar.name(period, present), ends, new ArrayList<>());
  }

  private boolean isSecret(@Nullable Achievement achievement) {
    return achievement != null
        && achievement.display().hidden()
        && !reveal
        && !account.holds(achievement.id());
  }

  private Card card(Achievement achievement) {
    Holding holding = account.of(achievement.id());
    List<ScopeView> views = holding.scopes();
    ScopeView best = views.isEmpty() || !views.get(0).present() ? null : views.get(0);
    Tier next = next(achievement, holding, best);
    Line shown =
        best == null ? untouched(achievement, next) : line(achievement, best, next.target());
    if (shown.status() != Status.READY && isComplete(achievement, holding)) {
      shown = completed(achievement, shown);
    }
    List<Line> listed =
        viewpoint.scopes() == 0
            ? List.of()
            : views.stream()
                .limit(viewpoint.scopes())
                .map(view -> line(achievement, view, view.target()))
                .toList();
    return new Card(achievement, shown, next, holding.trophies(), listed);
  }

  /** Trophies count too: the ordered stage is saved later, and a new scope knows of none. */
  private static Tier next(Achievement achievement, Holding holding, @Nullable ScopeView best) {
    List<Tier> tiers = achievement.tiers();
    int at = achievement.earning().repeat() == Repeat.ONCE ? holding.trophies().size() : 0;
    for (int i = 0; i < at && i < tiers.size(); i++) {
      at = holding.trophies().get(i).tier() == tiers.get(i).number() ? at : i;
    }
    while (at < tiers.size()
        && best != null
        && Numbers.compare(tiers.get(at).target(), best.target()) < 0) {
      at++;
    }
    return tiers.get(Math.min(at, tiers.size() - 1));
  }

  /** Whether the last tier is held: in the present period, if each is earned anew. */
  private boolean isComplete(Achievement achievement, Holding holding) {
    List<Trophy> trophies = holding.trophies();
    if (trophies.size() < achievement.tiers().size()) {
      return false;
    }
    if (achievement.earning().repeat() != Repeat.EACH || achievement.scoping().period() == null) {
      return true;
    }
    List<String> scope = trophies.get(trophies.size() - 1).scope();
    return !scope.isEmpty()
        && scopes.presentNames(achievement).contains(scope.get(scope.size() - 1));
  }

  private static Line completed(Achievement achievement, Line shown) {
    if (shown.status() == Status.UNLOCKED) {
      return shown;
    }
    if (achievement.earning().repeat() == Repeat.ALWAYS || achievement.ranked()) {
      // The progress is that towards the next time.
      return new Line(
          Status.UNLOCKED,
          shown.progress(),
          shown.target(),
          shown.scope(),
          shown.stats(),
          shown.missing(),
          shown.unavailable());
    }
    Number last = achievement.tiers().get(achievement.tiers().size() - 1).target();
    return new Line(Status.UNLOCKED, last, last, List.of(), Map.of(), List.of(), null);
  }

  private Line untouched(Achievement achievement, Tier next) {
    ScopeView blank = scopes.view(scopes.present(achievement, nobody));
    return new Line(
        Status.LOCKED,
        blank.progress(),
        achievement.ranked() ? null : next.target(),
        achievement.scoping().per().isEmpty() ? blank.scope() : List.of(),
        blank.stats(),
        withoutSecrets(blank.missing()),
        barred(achievement));
  }

  private Line line(Achievement achievement, ScopeView view, Number target) {
    Status status = view.begun() ? Status.IN_PROGRESS : Status.LOCKED;
    Unavailable unavailable = view.present() ? barred(achievement) : Unavailable.OVER;
    if (view.status() == Progress.Status.UNLOCKED) {
      status = Status.UNLOCKED;
      unavailable = null;
    } else if (view.status() == Progress.Status.READY && isClaimable(achievement)) {
      status = Status.READY;
      unavailable = null;
    } else if (view.status() == Progress.Status.OVER) {
      unavailable = Unavailable.OVER;
    } else if (view.status() == Progress.Status.COOLING_DOWN && unavailable == null) {
      unavailable = Unavailable.COOLING_DOWN;
    }
    return new Line(
        status,
        view.progress(),
        achievement.ranked() ? null : target,
        view.scope(),
        view.stats(),
        withoutSecrets(view.missing()),
        unavailable);
  }

  private boolean isClaimable(Achievement achievement) {
    long grace = achievement.earning().grace();
    long until = achievement.season().until();
    return viewpoint.now() < until || (grace > 0 && viewpoint.now() - grace <= until);
  }

  private @Nullable Unavailable barred(Achievement achievement) {
    Season season = achievement.season();
    if (!season.admits(viewpoint.now())) {
      return viewpoint.now() < season.from() ? Unavailable.NOT_BEGUN : Unavailable.ENDED;
    }
    if (!seasons.isDrawn(achievement, scopes.frame())) {
      return Unavailable.NOT_DRAWN;
    }
    for (String required : achievement.requires()) {
      if (!account.holds(required)) {
        return Unavailable.REQUIRES;
      }
    }
    return null;
  }

  /** An achievement about achievements may list hidden ones. */
  private List<Object> withoutSecrets(List<Object> missing) {
    return missing.isEmpty()
        ? missing
        : missing.stream()
            .filter(value -> !(value instanceof String id && isSecret(catalog.achievement(id))))
            .toList();
  }
}
