package dev.laurel.topology;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Utils;

/**
 * The folder with an instance's copy of a game's stores. It is used only if it is known to match
 * the changelog; otherwise it is emptied, and Streams restores it.
 */
final class LocalState {
  private final Path folder;
  private final Path stores;
  private final Path origin;
  private final Path member;
  private final Path doubt;

  private LocalState(Path folder, String group) {
    this.folder = folder;
    stores = folder.resolve(group);
    origin = folder.resolve(group + ".origin");
    member = folder.resolve(group + ".member");
    doubt = folder.resolve(group + ".doubt");
  }

  /**
   * Opens the folder.
   *
   * @param signingKey tells this game from a namesake on another cluster
   */
  static LocalState open(Path folder, String group, String signingKey) {
    var state = new LocalState(folder, group);
    String identity = UUID.nameUUIDFromBytes(Utils.utf8(signingKey)).toString();
    try {
      Files.createDirectories(folder);
      if (Files.exists(state.doubt) || !identity.equals(read(state.origin))) {
        Utils.delete(state.stores.toFile());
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

  Path folder() {
    return folder;
  }

  /** Names this instance in its group, the same after a restart. */
  String memberId() {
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
  void setInDoubt(boolean inDoubt) {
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
