package dev.laurel.http;

/** What a route asks of its caller. Every route names exactly one. */
public enum Need {
  ANYONE,
  INGEST,
  /** The right to read, or any player's token. */
  CATALOG,
  /** The right to read, or the token of the route's <code>{player}</code>. */
  PLAYER,
  READ,
  ADMIN,
  /** To be another instance of the game. */
  PEER
}
