package dev.laurel.history.log;

import dev.laurel.engine.catalog.CatalogFile;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;

/**
 * A record of the commands topic: the catalog that holds from this command's pointer on. Command 0
 * holds from the start of the log.
 *
 * @param sequence its place among the commands, from 0
 * @param token a random text that a pointer must repeat
 * @param partitions how many the events topic has, for life
 * @param signingKey the game's secret, in hex, for what Laurel itself appends to the events topic
 */
public record Command(
    int sequence, String token, int partitions, String signingKey, List<CatalogFile> files) {
  private static final SecureRandom RANDOM = new SecureRandom();

  public static Command first(int partitions, List<CatalogFile> files) {
    return new Command(0, random(16), partitions, random(32), files);
  }

  /** The command that follows this one with another catalog. */
  public Command next(List<CatalogFile> nextFiles) {
    return new Command(sequence + 1, random(16), partitions, signingKey, nextFiles);
  }

  /** Whether these files say the same to the letter, whatever they are called. */
  public boolean holds(List<CatalogFile> others) {
    return texts(files).equals(texts(others));
  }

  public Pointer pointer() {
    return new Pointer(sequence, token);
  }

  private static List<String> texts(List<CatalogFile> files) {
    return files.stream().map(CatalogFile::text).toList();
  }

  private static String random(int bytes) {
    var drawn = new byte[bytes];
    RANDOM.nextBytes(drawn);
    return HexFormat.of().formatHex(drawn);
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return "command " + sequence;
  }
}
