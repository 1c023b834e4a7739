package dev.laurel.engine.view;

import dev.laurel.engine.Catalogs;
import dev.laurel.engine.Events;
import dev.laurel.engine.Heard;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.outcome.Origin;
import dev.laurel.engine.outcome.Source;
import dev.laurel.engine.player.PlayerStage;
import dev.laurel.engine.player.SavedPlayer;
import dev.laurel.engine.shuffle.Dispatch;
import dev.laurel.engine.state.MemoryStore;
import java.util.Locale;

/** Ann's events, saved one by one, and what a reader of the store then sees. */
final class Career {
  final Catalog catalog;
  final Heard heard = new Heard();
  private final MemoryStore store = new MemoryStore();
  private final PlayerStage stage;
  private int sent;
  private int commands;

  Career(String achievements) {
    this(achievements, "");
  }

  Career(String achievements, String top) {
    catalog = Catalogs.load(Catalogs.text(achievements, top));
    stage = new PlayerStage(catalog, store, heard);
  }

  Career send(String type, String time) {
    return send(type, time, "");
  }

  Career send(String type, String time, String attributes) {
    stage.accept(
        Events.event("e" + ++sent, "ann", type, Events.time(time), attributes), Events.PRESENT);
    stage.save();
    return this;
  }

  Career amend(Amendment amendment) {
    stage.accept(amendment, ++commands, new Dispatch.Arrival(Events.START, Dispatch.LIVE));
    stage.save();
    return this;
  }

  Career sendAlreadyPaid(String type, String time) {
    stage.accept(
        Events.event("e" + ++sent, "ann", type, Events.time(time), ""),
        new Dispatch.Arrival(Events.PRESENT, 1, new Origin(Source.IMPORT, true, false)));
    stage.save();
    return this;
  }

  SavedPlayer saved() {
    return new SavedPlayer(catalog.game(), store, "ann");
  }

  PlayerView at(String time) {
    return seen(new Viewpoint("ann", Events.time(time), null, 0), false);
  }

  PlayerView seen(Viewpoint viewpoint, boolean reveal) {
    SavedPlayer ann = saved();
    Account account = Account.ofPlayer(catalog, ann, Trophies.NONE.upTo(ann), viewpoint);
    return PlayerView.ofPlayer(
        catalog, account, viewpoint, reveal, (achievement, scope, tier) -> null);
  }

  /** The first achievement, in a few words: "in_progress 2/3", then why it is unavailable. */
  String words(String time) {
    return words(at(time).cards().get(0).shown());
  }

  static String words(Card.Line line) {
    String why = line.unavailable() == null ? "" : " " + line.unavailable();
    return (line.status() + " " + line.progress() + "/" + line.target() + why)
        .toLowerCase(Locale.ROOT);
  }
}
