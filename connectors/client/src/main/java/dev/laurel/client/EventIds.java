package dev.laurel.client;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicLong;

/** Makes ids from a random prefix and a counter, which is shorter and cheaper than a UUID. */
final class EventIds {
  private static final int RANDOM_BYTES = 9;

  private final String prefix;
  private final AtomicLong count = new AtomicLong();

  EventIds() {
    var random = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(random);
    // The letter keeps an id from beginning with `-`, like an option or a formula.
    prefix = "e" + Base64.getUrlEncoder().encodeToString(random);
  }

  String next() {
    return prefix + Long.toString(count.getAndIncrement(), Character.MAX_RADIX);
  }
}
