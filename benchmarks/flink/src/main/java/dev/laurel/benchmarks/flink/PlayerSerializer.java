package dev.laurel.benchmarks.flink;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes a player in one call, because a checkpoint's stream is slow for many small writes. */
public final class PlayerSerializer extends TypeSerializerSingleton<Player> {
  /** Flink makes one by reflection when it restores. */
  public static final class Snapshot extends SimpleTypeSerializerSnapshot<Player> {
    public Snapshot() {
      super(PlayerSerializer::new);
    }
  }

  @Override
  public void serialize(Player player, DataOutputView out) throws IOException {
    ByteBuffer bytes = player.write();
    out.writeInt(bytes.limit());
    out.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
  }

  @Override
  public Player deserialize(DataInputView in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return Player.read(ByteBuffer.wrap(bytes));
  }

  @Override
  public Player deserialize(Player reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  @Override
  public Player copy(Player player) {
    return player.copy();
  }

  @Override
  public Player copy(Player player, Player reuse) {
    return player.copy();
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public Player createInstance() {
    return new Player();
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<Player> snapshotConfiguration() {
    return new Snapshot();
  }
}
