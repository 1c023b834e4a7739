package dev.laurel.engine.outcome;

import static java.util.Objects.requireNonNull;

import dev.laurel.engine.state.ByteReader;
import dev.laurel.engine.state.ByteWriter;
import dev.laurel.engine.state.ValueCodec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored form of an unlock or notice, without the game and player, which its reader knows. */
public final class OutcomeCodec {
  private static final int UNLOCK = 127;
  private static final List<Notice.Kind> KINDS = List.of(Notice.Kind.values());
  private static final List<Notice.Refusal> REFUSALS = List.of(Notice.Refusal.values());

  private static final List<Source> SOURCES = List.of(Source.values());

  private OutcomeCodec() {}

  public static void write(ByteWriter out, Outcome outcome) {
    if (outcome instanceof Notice notice) {
      out.writeByte(KINDS.indexOf(notice.kind())).writeUnsigned(notice.sequence());
      ValueCodec.write(out, notice.owner());
      out.writeText(notice.achievement()).writeUnsigned(notice.tier());
      ValueCodec.write(out, notice.scope());
      ValueCodec.write(out.writeSigned(notice.time()), notice.event());
      ValueCodec.write(out, notice.progress());
      ValueCodec.write(out, notice.target());
      writeInteger(out, notice.percent());
      out.writeByte(notice.reason() == null ? 0 : 1 + REFUSALS.indexOf(notice.reason()));
      ValueCodec.write(out, notice.cost());
    } else if (outcome instanceof Unlock unlock) {
      out.writeByte(UNLOCK).writeText(unlock.id()).writeUnsigned(unlock.sequence());
      ValueCodec.write(out, unlock.owner());
      out.writeText(unlock.achievement()).writeUnsigned(unlock.tier());
      ValueCodec.write(out, unlock.scope());
      ValueCodec.write(
          out.writeUnsigned(unlock.occurrence()).writeSigned(unlock.time()), unlock.event());
      ValueCodec.write(out, unlock.progress());
      writeMap(out.writeSigned(unlock.points()), unlock.reward());
      ValueCodec.write(out, unlock.tags());
      writeInteger(out, unlock.place());
      ValueCodec.write(out, unlock.cost());
      writeMap(out, unlock.context());
      out.writeByte(SOURCES.indexOf(unlock.source()));
    }
  }

  public static Outcome read(ByteReader in, String game, String player) {
    int kind = in.readByte();
    if (kind == UNLOCK) {
      return new Unlock(
          in.readText(),
          in.readUnsigned(),
          game,
          player,
          (String) ValueCodec.read(in),
          in.readText(),
          in.readCount(),
          readTexts(in),
          in.readUnsigned(),
          in.readSigned(),
          (String) ValueCodec.read(in),
          (Number) requireNonNull(ValueCodec.read(in)),
          in.readSigned(),
          readMap(in),
          readTexts(in),
          readInteger(in),
          (Long) ValueCodec.read(in),
          readMap(in),
          SOURCES.get(in.readByte()));
    }
    return new Notice(
        KINDS.get(kind),
        in.readUnsigned(),
        game,
        player,
        (String) ValueCodec.read(in),
        in.readText(),
        in.readCount(),
        readTexts(in),
        in.readSigned(),
        (String) ValueCodec.read(in),
        (Number) ValueCodec.read(in),
        (Number) ValueCodec.read(in),
        readInteger(in),
        readRefusal(in),
        (Long) ValueCodec.read(in));
  }

  private static void writeInteger(ByteWriter out, @Nullable Integer value) {
    out.writeUnsigned(value == null ? 0 : value + 1L);
  }

  private static @Nullable Integer readInteger(ByteReader in) {
    int stored = in.readCount();
    return stored == 0 ? null : stored - 1;
  }

  private static Notice.@Nullable Refusal readRefusal(ByteReader in) {
    int stored = in.readByte();
    return stored == 0 ? null : REFUSALS.get(stored - 1);
  }

  private static List<String> readTexts(ByteReader in) {
    var texts = new ArrayList<String>();
    ((List<?>) requireNonNull(ValueCodec.read(in))).forEach(text -> texts.add((String) text));
    return texts;
  }

  static void writeMap(ByteWriter out, Map<String, Object> map) {
    out.writeUnsigned(map.size());
    map.forEach((name, value) -> ValueCodec.write(out.writeText(name), value));
  }

  static Map<String, Object> readMap(ByteReader in) {
    var map = new LinkedHashMap<String, Object>();
    for (int left = in.readCount(); left > 0; left--) {
      map.put(in.readText(), requireNonNull(ValueCodec.read(in)));
    }
    return map;
  }
}
