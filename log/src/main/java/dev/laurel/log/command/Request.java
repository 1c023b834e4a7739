package dev.laurel.log.command;

import dev.laurel.engine.stored.Stored;

/**
 * The admin request that a command carries out, kept so that a repeat gets the same answer.
 *
 * @param id the {@code --request-id} or {@code Idempotency-Key}
 * @param digest of what was asked, which tells a repeat from another request under the same id
 * @param count what the answer counts
 * @param unfinished whether the request needs another command after this one
 */
public record Request(
    @Stored("id") String id,
    @Stored("digest") String digest,
    @Stored("count") int count,
    @Stored(value = "unfinished", optional = true) boolean unfinished) {
  public static String newId() {
    return Secrets.token();
  }
}
