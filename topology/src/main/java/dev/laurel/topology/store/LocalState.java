package dev.laurel.topology.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Utils;

/**
 * The folder with an instance's copy of a game's stores. It is used only if it is known to match
 * the changelog; otherwise it is emptied, and Streams restores it.
 */
public final class LocalState {
  private static final Pattern SIGHTING = Pattern.compile("(\\d{1,9}) (\\d{1,18})");

  private final Path folder;
  private final Path stores;
  private final Path origin;
  private final Path member;
  private final Path doubt;
  private final Path sighting;

  private LocalState(Path folder, String group) {
    this.folder = folder;
    stores = folder.resolve(group);
    origin = folder.resolve(group + ".origin");
    member = folder.resolve(group + ".member");
    doubt = folder.resolve(group + ".doubt");
    sighting = folder.resolve(group + ".sighting");
  }

  /**
   * Opens the folder.
   *
   * @param identity the changelog's id, which tells it from any other of its name
   */
  public static LocalState open(
      Path folder, String group, String identity, ChangelogMarker marker) {
    var state = new LocalState(folder, group);
    try {
      Files.createDirectories(folder);
      if (Files.exists(state.doubt)
          || !identity.equals(read(state.origin))
          || !state.isConfirmedBy(marker)) {
        state.deleteTasks();
        Files.deleteIfExists(state.sighting);
        Files.writeString(state.origin, identity);
        Files.deleteIfExists(state.doubt);
      }
      if (read(state.member).isEmpty()) {
        Files.writeString(state.member, "laurel-" + Uuid.randomUuid());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return state;
  }

  /**
   * The file with Streams' process id stays. The group goes on naming a member that comes back by
   * its old one, and {@code DeadTransactions} would take a new one's threads for dead.
   */
  private void deleteTasks() throws IOException {
    try (Stream<Path> entries = Files.list(Files.createDirectories(stores))) {
      for (Path task : entries.filter(Files::isDirectory).toList()) {
        Utils.delete(task.toFile());
      }
    }
  }

  private boolean isConfirmedBy(ChangelogMarker marker) throws IOException {
    Matcher seen = SIGHTING.matcher(read(sighting));
    return seen.matches()
        ? marker.confirms(
            new ChangelogMarker.Sighting(
                Integer.parseInt(seen.group(1)), Long.parseLong(seen.group(2))))
        : !Files.exists(sighting);
  }

  /** Notes how recent a changelog the stores may have come from. */
  public synchronized void note(ChangelogMarker.Sighting seen) {
    try {
      String text = seen.partition() + " " + seen.time();
      if (!text.equals(read(sighting))) {
        Path whole = Files.writeString(Path.of(sighting + ".new"), text);
        Files.move(whole, sighting, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public Path folder() {
    return folder;
  }

  /** Names this instance in its group, the same after a restart. */
  public String memberId() {
    try {
      return read(member);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * When it shuts down, Streams 4.4 commits the stores even if the last transaction failed. Events
   * that were never committed would then pass for resends, and their unlocks be lost. So the stores
   * are in doubt from before a stop until that transaction is known to have ended well.
   */
  public void setInDoubt(boolean inDoubt) {
    try {
      if (inDoubt) {
        Files.writeString(doubt, "");
      } else {
        Files.deleteIfExists(doubt);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String read(Path file) throws IOException {
    return Files.exists(file) ? Files.readString(file) : "";
  }
}
