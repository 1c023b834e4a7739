package dev.laurel.log.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.EventLimits;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.send.Import;
import dev.laurel.log.wire.Entry;
import dev.laurel.log.wire.Heartbeat;
import dev.laurel.log.wire.Pointer;
import dev.laurel.log.wire.ResultSeal;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.Topics;
import java.util.function.LongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Tells what each record of one events partition is. A forged pointer or result is just an event,
 * which admission rejects for its reserved type. For one thread.
 */
public final class EntryReader {
  private final EventDecoder decoder = new EventDecoder();
  private final LongFunction<Commands> commandsUpTo;
  private final LoggedSchemas schemas;
  private final ResultSeal seal;
  private final int partition;
  private final int partitions;

  /** {@code commandsUpTo} gives the commands as far as a sequence number, or all that there are. */
  public EntryReader(Topics topics, int partition, LongFunction<Commands> commandsUpTo) {
    Command.Deploy first = commandsUpTo.apply(0).deployAt(0);
    this.commandsUpTo = commandsUpTo;
    this.partition = partition;
    partitions = first.partitions();
    schemas = new LoggedSchemas(commandsUpTo);
    seal = new ResultSeal(topics.game(), first.signingKey());
  }

  public Entry read(ConsumerRecord<byte[], byte[]> record) {
    Command.SetAside setAside = commandsUpTo.apply(0).setAsides().of(record);
    return setAside == null ? decode(record) : new Entry.Unreadable(setAside.problem());
  }

  /** What the record is, even if it has been set aside. */
  public Entry decode(ConsumerRecord<byte[], byte[]> record) {
    Header sealed = record.headers().lastHeader(ResultSeal.NAME);
    Entry.Settled settled = sealed == null ? null : seal.open(sealed.value());
    if (settled != null && isHome(settled.result().player())) {
      return settled;
    }
    Event event;
    try {
      byte[] value = record.value();
      event =
          value != null
                  && Encoding.isRegistered(value)
                  && value.length <= EventLimits.LARGEST_RECORD
              ? schemas.decode(value, record.timestamp())
              : decoder.decode(value);
    } catch (BadEventException bad) {
      return new Entry.Unreadable(bad.problem());
    }
    if (event.type().equals(Heartbeat.TYPE)) {
      return new Heartbeat();
    }
    Pointer pointer = Pointer.in(event);
    if (pointer != null && commandsUpTo.apply(pointer.sequence()).vouchFor(pointer)) {
      return pointer;
    }
    int home = home(event.player());
    return home == partition
        ? new Entry.Played(event, token(record))
        : new Entry.Misplaced(event, home);
  }

  /** Whether the player belongs to this partition. */
  public boolean isHome(String player) {
    return home(player) == partition;
  }

  private int home(String player) {
    return Topics.partition(player, partitions);
  }

  private static @Nullable String token(ConsumerRecord<byte[], byte[]> record) {
    Header mark = record.headers().lastHeader(Import.HEADER);
    return mark == null || mark.value() == null ? null : new String(mark.value(), UTF_8);
  }
}
