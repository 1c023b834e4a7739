package dev.laurel.log.interpreter;

import dev.laurel.log.command.Commands;
import java.util.List;
import java.util.stream.IntStream;

/** How far a reader has come in one partition. */
public class Position {
  private long offset;
  private long receipt;
  private int command;

  /** Before the first record. */
  public Position() {
    this(-1, 0, -1);
  }

  public Position(long offset, long receipt, int command) {
    this.offset = offset;
    this.receipt = receipt;
    this.command = command;
  }

  /** The offset of the last record read, or -1. */
  public final long offset() {
    return offset;
  }

  /** The greatest append time so far. */
  public final long receipt() {
    return receipt;
  }

  /** The sequence number of the last command carried out, or -1. */
  public final int command() {
    return command;
  }

  /** Moves on to a record. */
  public final void advance(long recordOffset, long appendTime) {
    moveTo(recordOffset, Math.max(receipt, appendTime));
  }

  public final void moveTo(long nextOffset, long nextReceipt) {
    offset = nextOffset;
    receipt = nextReceipt;
  }

  public final void applied(int sequence) {
    command = sequence;
  }

  /** Whether reading can go on from these, one for each partition that now has such an end. */
  public static boolean canResume(List<Position> positions, long[] ends, Commands commands) {
    int changed = commands.lastToChangeThePast();
    return positions.size() == ends.length
        && IntStream.range(0, ends.length)
            .allMatch(
                at -> positions.get(at).offset < ends[at] && positions.get(at).command >= changed);
  }
}
