package dev.laurel.engine.player;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.Holder;
import dev.laurel.engine.state.Holders;

/** Everything about one player: progress, the events seen, and what the player was told. */
final class Player extends Holder {
  final Identities identities = new Identities(this);
  final PlayerLog log = new PlayerLog(this);

  // The least and greatest time of an admitted event, once there is one.
  long firstTime;
  long lastTime;

  // How many contributions have gone to the ordered stage, which is how it knows their order.
  long contributions;

  Player(Holders<Player> home, String name) {
    super(home, name);
    weigh(300);
  }

  /** Whether it has had neither an event admitted nor anything told. */
  boolean isUnseen() {
    return identities.admitted() == 0 && log.isEmpty();
  }

  void admit(long hash, long time) {
    boolean first = identities.admitted() == 0;
    firstTime = first ? time : Math.min(firstTime, time);
    lastTime = first ? time : Math.max(lastTime, time);
    identities.admit(hash);
  }

  @Override
  protected void writeMore(ByteWriter out) {
    out.writeSigned(firstTime).writeSigned(lastTime - firstTime).writeUnsigned(contributions);
    identities.write(out);
    log.write(out);
  }

  @Override
  protected void readMore(ByteReader in) {
    firstTime = in.readSigned();
    lastTime = firstTime + in.readSigned();
    contributions = in.readUnsigned();
    identities.read(in);
    log.load(in);
  }
}
