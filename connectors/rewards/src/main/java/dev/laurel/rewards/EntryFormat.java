package dev.laurel.rewards;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** The stored form of the state topic's keys and values. Each value begins with its version. */
final class EntryFormat {
  private static final int VERSION = 1;
  private static final int KEY_BYTES = 1 + Long.BYTES;

  private EntryFormat() {}

  /** With no entry, a tombstone. */
  static ProducerRecord<byte[], byte[]> record(
      TopicPartition to, Entry.Key key, @Nullable Entry entry) {
    return new ProducerRecord<>(
        to.topic(), to.partition(), key(key), entry == null ? null : value(entry));
  }

  static byte[] key(Entry.Key key) {
    @SuppressWarnings("EnumOrdinal")
    byte kind = (byte) key.kind().ordinal();
    return ByteBuffer.allocate(KEY_BYTES).put(kind).putLong(key.number()).array();
  }

  @SuppressWarnings("EnumOrdinal")
  static Entry.Key key(byte @Nullable [] bytes) {
    Entry.Kind[] kinds = Entry.Kind.values();
    if (bytes == null || bytes.length != KEY_BYTES || bytes[0] < 0 || bytes[0] >= kinds.length) {
      throw foreign();
    }
    return new Entry.Key(kinds[bytes[0]], ByteBuffer.wrap(bytes).getLong(1));
  }

  static byte[] value(Entry entry) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(bytes)) {
      out.writeByte(VERSION);
      if (entry instanceof Entry.Bookmark bookmark) {
        write(bookmark, out);
      } else if (entry instanceof Entry.Held held) {
        write(held, out);
      } else if (entry instanceof Entry.Request request) {
        out.writeUTF(request.player());
        out.writeBoolean(request.skip());
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  static Entry value(Entry.Key key, byte[] bytes) {
    try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      if (in.readByte() != VERSION) {
        throw foreign();
      }
      return switch (key.kind()) {
        case BOOKMARK -> readBookmark(in);
        case HELD -> readHeld(key.number(), in);
        case REQUEST -> new Entry.Request(key.number(), in.readUTF(), in.readBoolean());
      };
    } catch (IOException damaged) {
      throw foreign();
    }
  }

  private static void write(Entry.Bookmark bookmark, DataOutputStream out) throws IOException {
    out.writeLong(bookmark.topic().getMostSignificantBits());
    out.writeLong(bookmark.topic().getLeastSignificantBits());
    out.writeLong(bookmark.position().unlocks());
    out.writeLong(bookmark.position().notices());
    out.writeLong(bookmark.position().time());
    out.writeLong(bookmark.position().parcels());
  }

  private static Entry.Bookmark readBookmark(DataInputStream in) throws IOException {
    return new Entry.Bookmark(
        new Uuid(in.readLong(), in.readLong()),
        new Position(in.readLong(), in.readLong(), in.readLong(), in.readLong()));
  }

  private static void write(Entry.Held held, DataOutputStream out) throws IOException {
    out.writeInt(held.served().size());
    for (String name : new TreeSet<>(held.served())) {
      out.writeUTF(name);
    }
    Trouble trouble = held.trouble();
    out.writeBoolean(trouble != null);
    if (trouble != null) {
      out.writeInt(trouble.attempts());
      out.writeBoolean(trouble.parked());
      out.writeLong(trouble.since().toEpochMilli());
      out.writeUTF(trouble.reason());
    }
    out.writeBoolean(held.message().notice());
    out.writeLong(held.message().offset());
    out.writeUTF(held.message().player());
    out.write(held.message().value());
  }

  private static Entry.Held readHeld(long number, DataInputStream in) throws IOException {
    var served = new HashSet<String>();
    for (int left = in.readInt(); left > 0; left--) {
      served.add(in.readUTF());
    }
    Trouble trouble =
        in.readBoolean()
            ? new Trouble(
                in.readInt(), in.readBoolean(), Instant.ofEpochMilli(in.readLong()), in.readUTF())
            : null;
    var message = new Message(in.readBoolean(), in.readLong(), in.readUTF(), in.readAllBytes());
    return new Entry.Held(number, message, Set.copyOf(served), trouble);
  }

  private static StopException foreign() {
    return new StopException(
        "The group's state topic has a record that this version cannot read. If a newer consumer"
            + " wrote it, upgrade this one.");
  }
}
