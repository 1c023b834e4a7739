package dev.laurel.offline.replay;

import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.engine.outcome.OutcomeCodec;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import java.nio.ByteBuffer;
import java.util.List;

/** Keeps what a replay finds, in bounded memory, until it is known that it need not start over. */
public final class HeldResults implements Tally.Listener, AutoCloseable {
  private static final int UNLOCK = 0;
  private static final int PROBLEM = 1;

  private final Sorter inTurn;
  private final ByteWriter out = new ByteWriter();
  private long count;

  public HeldResults(Resources resources) {
    inTurn = new Sorter(resources);
  }

  @Override
  public void unlock(Unlock unlock) {
    out.clear().writeUnsigned(UNLOCK).writeText(unlock.game()).writeText(unlock.player());
    OutcomeCodec.write(out, unlock);
    hold();
  }

  @Override
  public void problem(String where, Problem problem) {
    out.clear().writeUnsigned(PROBLEM).writeText(where);
    out.writeText(problem.reason().name()).writeText(problem.detail());
    hold();
  }

  private void hold() {
    inTurn.add(ByteBuffer.allocate(Long.BYTES).putLong(count++).array(), out.toBytes());
  }

  /** Once, after the replay. */
  public void passTo(Tally.Listener listener) {
    for (List<byte[]> some = inTurn.next(); !some.isEmpty(); some = inTurn.next()) {
      for (byte[] value : some) {
        var in = new ByteReader(value);
        if (in.readUnsigned() == UNLOCK) {
          listener.unlock((Unlock) OutcomeCodec.read(in, in.readText(), in.readText()));
        } else {
          listener.problem(
              in.readText(), new Problem(Reason.valueOf(in.readText()), in.readText()));
        }
      }
    }
  }

  @Override
  public void close() {
    inTurn.close();
  }
}
