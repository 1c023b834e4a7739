package dev.laurel.offline.replay;

import dev.laurel.engine.outcome.OutcomeCodec;
import dev.laurel.engine.outcome.Unlock;
import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import java.util.List;
import java.util.function.Consumer;

/** Finds the unlocks of one replay whose ids an earlier replay did not give, in bounded memory. */
public final class NewUnlocks implements AutoCloseable {
  private static final int EARLIER = 0;
  private static final int LATER = 1;

  private final Sorter byId;

  public NewUnlocks(Resources budget) {
    byId = new Sorter(budget);
  }

  public void earlier(Unlock unlock) {
    byte[] key = key(unlock, EARLIER).toBytes();
    byId.add(key, key);
  }

  public void later(Unlock unlock) {
    ByteWriter value = key(unlock, LATER);
    byte[] key = value.toBytes();
    OutcomeCodec.write(value.writeText(unlock.game()).writeText(unlock.player()), unlock);
    byId.add(key, value.toBytes());
  }

  private static ByteWriter key(Unlock unlock, int replay) {
    return new ByteWriter().writeText(unlock.id()).writeUnsigned(replay);
  }

  /** Once, after both replays. */
  public void forEach(Consumer<Unlock> visitor) {
    String paid = "";
    for (List<byte[]> some = byId.next(); !some.isEmpty(); some = byId.next()) {
      for (byte[] value : some) {
        var in = new ByteReader(value);
        String id = in.readText();
        if (in.readUnsigned() == EARLIER) {
          paid = id;
        } else if (!id.equals(paid)) {
          visitor.accept((Unlock) OutcomeCodec.read(in, in.readText(), in.readText()));
        }
      }
    }
  }

  @Override
  public void close() {
    byId.close();
  }
}
