package dev.laurel.history.log;

import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.engine.catalog.Roster;
import dev.laurel.engine.fold.Amendment;
import dev.laurel.engine.measure.CustomMeasure;
import java.util.List;
import java.util.Map;

/** A record of the commands topic. It takes effect in each partition at its {@link #pointer}. */
public sealed interface Command {
  /** Its place among the commands, from 0. */
  int sequence();

  /** A random text that a pointer must repeat. */
  String token();

  default Pointer pointer() {
    return new Pointer(sequence(), token());
  }

  /** Command 0, which holds from the start of the log. */
  static Deploy first(int partitions, Catalog catalog, Author by) {
    return new Deploy(
        0,
        Secrets.token(),
        partitions,
        Secrets.key(),
        catalog.files(),
        catalog.roster(),
        by,
        false);
  }

  /**
   * The catalog that holds from here on.
   *
   * @param partitions how many the events topic has, for life
   * @param signingKey the game's secret, in hex, for what Laurel itself appends to the events topic
   * @param alreadyPaid what its backfill finds is recorded as held, and not published
   */
  record Deploy(
      @Override int sequence,
      @Override String token,
      int partitions,
      String signingKey,
      List<CatalogFile> files,
      Roster roster,
      Author by,
      boolean alreadyPaid)
      implements Command {
    /** Its catalog, with the seats that the state lies under. */
    public Catalog load(Map<String, CustomMeasure> plugins) {
      return Catalog.load(files, plugins).seated(roster);
    }

    /** Whether these files say the same to the letter, whatever they are called. */
    public boolean holds(List<CatalogFile> others) {
      return texts(files).equals(texts(others));
    }

    private static List<String> texts(List<CatalogFile> files) {
      return files.stream().map(CatalogFile::text).toList();
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
      return "command " + sequence;
    }
  }

  /**
   * How Laurel encodes what it writes, from each instance's next start.
   *
   * @param ids a registry's, by their schemas' fingerprints; none without a registry
   */
  record Encode(
      @Override int sequence, @Override String token, boolean json, Map<String, Integer> ids)
      implements Command {}

  /** What a schema id in the events topic means. It goes by append times, not by its pointer. */
  sealed interface SchemaVerdict extends Command {}

  /** {@code schema} is Avro's, or the word {@code json}. */
  record AcceptSchema(@Override int sequence, @Override String token, int id, String schema)
      implements SchemaVerdict {}

  /** Records with this id that were appended up to a time are rejected. */
  record RefuseSchema(
      @Override int sequence, @Override String token, int id, long until, String why)
      implements SchemaVerdict {
    /** Stands for every id that has not been accepted yet. */
    public static final int ANY = -1;
  }

  /**
   * From here on, an event that carries this token keeps its own time. The sequence number is the
   * import's number, and its lane in the ordered stage.
   *
   * @param source a hash of what is imported, by which a second try finds the first
   */
  record BeginImport(
      @Override int sequence, @Override String token, String source, boolean alreadyPaid)
      implements Command {}

  /** Grants, revokes or erases, each carried out in its player's partition. */
  record Amend(
      @Override int sequence,
      @Override String token,
      List<Amendment> amendments,
      Author by,
      boolean alreadyPaid)
      implements Command {
    /** A partition carries out its share in one transaction. */
    public static final int MOST_AMENDMENTS = 5_000;
  }

  /** Says that an import's sender is still at work, or at work again. */
  record ResumeImport(@Override int sequence, @Override String token, int lane)
      implements Command {}

  /** From here on the import's token is void, and the ordered stage may fold its events. */
  record EndImport(@Override int sequence, @Override String token, int lane) implements Command {}
}
