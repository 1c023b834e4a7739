package dev.laurel.engine.catalog;

import dev.laurel.engine.calendar.Calendar;
import dev.laurel.engine.event.Declaration;
import dev.laurel.engine.event.GameClock;
import dev.laurel.engine.expression.Expression;
import dev.laurel.engine.expression.Reads;
import dev.laurel.engine.expression.Variable;
import dev.laurel.engine.measure.CustomMeasure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which events a game sends and which achievements they earn: checked, compiled and immutable. */
public final class Catalog {
  private final String game;
  private final List<CatalogFile> files;
  private final Calendar calendar;
  private final EventTypes types;
  private final List<Achievement> achievements;
  private final List<Achievement> byNumber;
  private final long settle;
  private final String meaning;
  private final Reads zoneReads;
  private final boolean anyOrdered;
  private final Map<String, Achievement> byId = new HashMap<>();
  private final Map<String, Listeners> listeners;
  private final Map<String, List<Achievement>> rotations = new HashMap<>();

  Catalog(
      String game,
      List<CatalogFile> files,
      Calendar calendar,
      EventTypes types,
      List<Achievement> achievements,
      long settle,
      String meaning) {
    this.game = game;
    this.files = List.copyOf(files);
    this.calendar = calendar;
    this.types = types;
    this.achievements = List.copyOf(achievements);
    byNumber = achievements.stream().sorted(Comparator.comparingInt(Achievement::number)).toList();
    this.settle = settle;
    this.meaning = meaning;
    listeners = Listeners.byType(types, achievements);
    anyOrdered = achievements.stream().anyMatch(Achievement::ordered);
    var zoneSlots = new TreeMap<String, Integer>();
    for (Achievement achievement : achievements) {
      byId.put(achievement.id(), achievement);
      Expression zone = achievement.scoping().calendar().zone();
      if (zone != null) {
        zone.variables()
            .forEach(
                (name, variable) -> {
                  if (variable instanceof Variable.Attribute attribute) {
                    zoneSlots.put(name, attribute.slot());
                  }
                });
      }
      Rotation rotation = achievement.season().rotation();
      if (rotation != null) {
        rotations.computeIfAbsent(rotation.name(), name -> new ArrayList<>()).add(achievement);
      }
    }
    zoneReads = new Reads(zoneSlots);
  }

  /**
   * Reads the files of one catalog, in the order given.
   *
   * @throws CatalogException with every error in them
   */
  public static Catalog load(List<CatalogFile> files, Map<String, CustomMeasure> plugins) {
    return new CatalogReader(files, plugins).read(true);
  }

  public static Catalog load(List<CatalogFile> files) {
    return load(files, Map.of());
  }

  /** The game, calendar and events alone, for a sender that may lack the catalog's plugins. */
  public static Catalog outline(List<CatalogFile> files) {
    return new CatalogReader(files, Map.of()).read(false);
  }

  public String game() {
    return game;
  }

  public List<CatalogFile> files() {
    return files;
  }

  public GameClock clock() {
    return calendar.clock();
  }

  /** The declared types and their attributes, without the built-in {@code unlock}. */
  public Map<String, List<Declaration>> events() {
    return types.declared();
  }

  public List<Achievement> achievements() {
    return achievements;
  }

  public @Nullable Achievement achievement(String id) {
    return byId.get(id);
  }

  /** The achievement whose state is stored under this number. */
  public Achievement achievement(int number) {
    return byNumber.get(number - 1);
  }

  /** Whether it needs the ordered stage. */
  public boolean anyOrdered() {
    return anyOrdered;
  }

  /** The attributes that calendars read a player's zone from. */
  public Reads zoneReads() {
    return zoneReads;
  }

  /** Gives back the other catalog, having made sure that state folded under this one suits it. */
  public Catalog reworded(Catalog next) {
    if (!next.meaning.equals(meaning)) {
      throw new IllegalArgumentException("The catalog differs in meaning from the one in force.");
    }
    return next;
  }

  /** How far an event's own time may lie before its receipt in a race, in milliseconds. */
  public long settle() {
    return settle;
  }

  /** A hash that is the same for catalogs that differ only in what they show and pay. */
  public String meaning() {
    return meaning;
  }

  /** How many slots a frame needs. */
  public int slots() {
    return types.slots();
  }

  /** What listens to an event type, or null if it is not declared. */
  public @Nullable Listeners listeners(String type) {
    return listeners.get(type);
  }

  public List<Achievement> members(Rotation rotation) {
    return rotations.getOrDefault(rotation.name(), List.of());
  }
}
