package dev.laurel.topology;

import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.rocksdb.RocksDBException;

/** Recognizes a write that failed for want of room. Java and RocksDB tell that only in words. */
public final class FullDisk {
  private static final Pattern NO_ROOM =
      Pattern.compile("No space left on device|Dis[ck] quota exceeded|File too large");

  private FullDisk() {}

  /** The line to print, if that is what kept something from being written to this place. */
  public static Optional<String> explain(Throwable thrown, Object place) {
    return LaurelException.causes(thrown)
        .filter(cause -> cause instanceof IOException || cause instanceof RocksDBException)
        .flatMap(cause -> NO_ROOM.matcher(String.valueOf(cause.getMessage())).results())
        .map(MatchResult::group)
        .findFirst()
        .map(why -> "Cannot write to %s: %s. Make room, and start again.".formatted(place, why));
  }
}
