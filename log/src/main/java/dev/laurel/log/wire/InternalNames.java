package dev.laurel.log.wire;

import dev.laurel.schemas.Topics;

/** The names of the pipeline's consumer group, stores and changelogs. They may never change. */
public final class InternalNames {
  public static final String PLAYERS = "players";
  public static final String ORDERED = "ordered";

  private InternalNames() {}

  /** The consumer group. An event below its committed offset has been folded. */
  public static String group(String game) {
    return "laurel." + game;
  }

  /** The name that Kafka Streams gives a store's changelog. */
  public static String changelog(Topics topics, String store) {
    return group(topics.game()) + "-" + store + "-changelog";
  }
}
