package dev.laurel.log.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Commands;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * A sender's side of an import: events that keep their own time in the ordered stage, which folds
 * them together once the import has ended. For one thread.
 */
public final class Import {
  /** On an imported event it holds the token; on a reject of one, the import's number. */
  public static final String HEADER = "laurel.import";

  /** How long a sender may say nothing before a running instance ends its import. */
  public static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

  private static final Duration SIGN_OF_LIFE = Duration.ofMinutes(1);

  private final CommandLog log;
  private final EventWriter writer;
  private final String source;
  private final boolean alreadyPaid;
  private final LongSupplier clock;
  private final Set<Long> importIds = new HashSet<>();
  private @Nullable Header mark;
  private int importId;
  private long lastSign;
  private boolean resumed;

  /**
   * Does nothing until the first {@link #mark}.
   *
   * @param source a hash of what is sent. An unfinished import of the same is resumed: its events
   *     would be resends in a new one, and so be folded after those that follow them
   * @param alreadyPaid what its events earn is recorded as held, and not published
   * @param clock in milliseconds, and going on while the machine sleeps
   */
  public Import(
      CommandLog log, EventWriter writer, String source, boolean alreadyPaid, LongSupplier clock) {
    this.log = log;
    this.writer = writer;
    this.source = source;
    this.alreadyPaid = alreadyPaid;
    this.clock = clock;
  }

  /** The header for the next event. Ask for each: this begins the import, and keeps it alive. */
  public Header mark() {
    long now = clock.getAsLong();
    if (mark == null || Math.abs(now - lastSign) >= SIGN_OF_LIFE.toMillis()) {
      Command.BeginImport begin = beginOrResume();
      mark = new RecordHeader(HEADER, begin.token().getBytes(UTF_8));
      importId = begin.sequence();
      importIds.add((long) importId);
      lastSign = now;
    }
    return mark;
  }

  private Command.BeginImport beginOrResume() {
    while (true) {
      Commands commands = log.read();
      Command.BeginImport unfinished =
          commands.openImports().stream()
              .map(Commands.OpenImport::begin)
              .filter(begin -> begin.source().equals(source))
              .findFirst()
              .orElse(null);
      if (unfinished != null && unfinished.alreadyPaid() != alreadyPaid) {
        throw LaurelException.failed(
            "Import %d of the same files is unfinished, and was sent %s --already-paid. Send them so again."
                .formatted(unfinished.sequence(), alreadyPaid ? "without" : "with"));
      }
      Command.BeginImport begin =
          unfinished == null ? commands.nextBegin(source, alreadyPaid) : unfinished;
      if (announce(unfinished == null ? begin : commands.nextResume(begin.sequence()))) {
        resumed |= mark == null && unfinished != null;
        return begin;
      }
    }
  }

  /** Waits until every event is stored, and ends the import unless one has failed. */
  public void end() {
    writer.flush();
    while (mark != null) {
      Commands commands = log.read();
      if (commands.openImports().stream().noneMatch(open -> open.importId() == importId)) {
        // Whoever ended it may not have reached every partition yet.
        writer.point(commands.latest());
        mark = null;
      } else if (announce(commands.nextEnd(importId))) {
        mark = null;
      }
    }
  }

  private boolean announce(Command command) {
    boolean won = log.append(command);
    if (won) {
      writer.point(command);
    }
    return won;
  }

  /** Whether it went on where an earlier sender had stopped. */
  public boolean wasResumed() {
    return resumed;
  }

  /** The header that says, on a reject, which import its event came with. */
  public static Header origin(long importId) {
    return new RecordHeader(HEADER, Long.toString(importId).getBytes(UTF_8));
  }

  /** Whether the ordered stage made this reject of one of this import's events. */
  public boolean caused(ConsumerRecord<byte[], byte[]> reject) {
    Header origin = reject.headers().lastHeader(HEADER);
    return origin != null && importIds.stream().anyMatch(own -> origin(own).equals(origin));
  }
}
