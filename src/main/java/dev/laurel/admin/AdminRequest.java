package dev.laurel.admin;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.state.Digests;
import dev.laurel.log.command.Author;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.Request;
import dev.laurel.log.command.StoredJson;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One request to change a game, which is carried out once however often it is sent. */
record AdminRequest(Author by, String id, String digest) {
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_REASON = 1_000;
  // What a header carries unchanged, so that the command line and HTTP mean the same id.
  private static final Pattern ID = Pattern.compile("[ -~]{1,255}");

  /**
   * Checks the author, and draws an id if they gave none.
   *
   * @param verb with {@code items}, what is asked. Their digest is stored, so their form is fixed
   * @param items texts, numbers and lists of them, as they were given
   */
  static AdminRequest of(Author by, String verb, Stream<?> items) {
    if (by.who().isBlank() || by.who().length() > LONGEST_NAME) {
      throw LaurelException.invalid("Say who does this, in at most 200 characters.");
    }
    if (by.reason().length() > LONGEST_REASON) {
      throw LaurelException.invalid("The reason is over 1,000 characters long. Shorten it.");
    }
    String id = by.request() == null ? Request.newId() : by.request().id();
    if (id.isBlank() || !ID.matcher(id).matches()) {
      throw LaurelException.invalid(
          "A request id or Idempotency-Key is 1 to 255 characters of printable ASCII, such as a UUID.");
    }
    // Without `who`, so that a colleague can finish a request.
    MessageDigest digest = Digests.newSha256();
    Stream.concat(Stream.of(verb, by.reason()), items)
        .forEachOrdered(item -> digest.update(StoredJson.write(List.of(item))));
    return new AdminRequest(by, id, HexFormat.of().formatHex(digest.digest(), 0, 16));
  }

  /** The commands that were stored under this author's request id, oldest first. */
  static List<Command.Authored> storedFor(Author by, Commands commands) {
    return by.request() == null ? List.of() : storedUnder(by.request().id(), commands);
  }

  private static List<Command.Authored> storedUnder(String id, Commands commands) {
    var found = new ArrayList<Command.Authored>();
    for (Command command : commands.all()) {
      if (command instanceof Command.Authored authored
          && authored.by().request() != null
          && authored.by().request().id().equals(id)) {
        found.add(authored);
      }
    }
    return found;
  }

  /** Its commands so far, oldest first. Throws if another request has its id. */
  List<Command.Authored> storedIn(Commands commands) {
    List<Command.Authored> stored = storedUnder(id, commands);
    if (!stored.isEmpty() && !requestOf(stored.get(0)).digest().equals(digest)) {
      throw LaurelException.refused(
          ("Refused: the request id `%s` belongs to another request, which %s stored as command %d."
                  + " Repeat that request unchanged, or give this one an id of its own.")
              .formatted(id, stored.get(0).by().who(), stored.get(0).sequence()));
    }
    return stored;
  }

  /** The author for its only command. */
  Author author(int count) {
    return author(count, false);
  }

  Author author(int count, boolean unfinished) {
    return by.with(new Request(id, digest, count, unfinished));
  }

  /** The answer to a request, if this command finishes it. */
  static Optional<Receipt> receipt(Command.Authored command, Commands commands) {
    Request request = requestOf(command);
    Command named =
        command instanceof Command.SameCatalog ? commands.ownDeployAt(command.sequence()) : command;
    return request.unfinished()
        ? Optional.empty()
        : Optional.of(new Receipt(named.sequence(), request.count()));
  }

  private static Request requestOf(Command.Authored command) {
    return requireNonNull(command.by().request());
  }
}
