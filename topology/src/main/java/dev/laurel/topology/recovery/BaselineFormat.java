package dev.laurel.topology.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.state.Digests;
import dev.laurel.log.wire.ContributionsTopic;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * One partition's part of a {@link Baseline}, deflated: its items, and then the offset and checksum
 * of each record that had been folded. By those the offsets in the state are found on a mirror.
 */
final class BaselineFormat {
  /** Which topic an item was in. The order is part of the stored form. */
  enum Kind {
    PLAYER_STATE,
    ORDERED_STATE,
    CONTRIBUTION,
    UNLOCK;

    String topic(Topics topics) {
      return switch (this) {
        case PLAYER_STATE -> InternalNames.changelog(topics, InternalNames.PLAYERS);
        case ORDERED_STATE -> InternalNames.changelog(topics, InternalNames.ORDERED);
        case CONTRIBUTION -> ContributionsTopic.topic(topics);
        case UNLOCK -> topics.unlocks();
      };
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Items are never compared.
  record Item(Kind kind, byte[] key, byte[] value, List<Header> headers) {}

  /** A record of the events partition. */
  record Folded(long offset, int checksum) {
    static Folded of(ConsumerRecord<byte[], byte[]> record) {
      var sum = new CRC32C();
      sum.update(ByteBuffer.allocate(Long.BYTES).putLong(record.timestamp()).array());
      sum.update(orEmpty(record.value()));
      return new Folded(record.offset(), (int) sum.getValue());
    }
  }

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final int END_OF_ITEMS = -1;

  private BaselineFormat() {}

  static byte[] orEmpty(byte @Nullable [] bytes) {
    return bytes == null ? new byte[0] : bytes;
  }

  /** Takes all the items first. */
  static final class Writer {
    private final MessageDigest digest = Digests.newSha256();
    private final DataOutputStream out;
    private long offset = -1;

    Writer(OutputStream to) {
      var digested = new DigestOutputStream(new DeflaterOutputStream(to), digest);
      out = new DataOutputStream(new BufferedOutputStream(digested));
    }

    void add(Item item) {
      write(KINDS.indexOf(item.kind()));
      write(item.key());
      write(item.value());
      write(item.headers().size());
      for (Header header : item.headers()) {
        write(header.key().getBytes(UTF_8));
        write(orEmpty(header.value()));
      }
    }

    void endItems() {
      write(END_OF_ITEMS);
    }

    void add(Folded record) {
      write(Math.toIntExact(record.offset() - offset));
      write(record.checksum());
      offset = record.offset();
    }

    /** Closes the stream, and returns its digest. */
    String finish() throws IOException {
      write(0);
      out.close();
      return HexFormat.of().formatHex(digest.digest());
    }

    private void write(int number) {
      try {
        out.writeInt(number);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    private void write(byte[] bytes) {
      write(bytes.length);
      try {
        out.write(bytes);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  /** Each method throws an IOException if the stream is damaged or cut short. */
  static final class Reader {
    private final MessageDigest digest = Digests.newSha256();
    private final DataInputStream in;
    private long offset = -1;

    Reader(InputStream from) {
      var inflated = new BufferedInputStream(new InflaterInputStream(from));
      in = new DataInputStream(new DigestInputStream(inflated, digest));
    }

    /** Null after the last. */
    @Nullable Item nextItem() throws IOException {
      int kind = in.readInt();
      if (kind < 0 || kind >= KINDS.size()) {
        return null;
      }
      var item = new Item(KINDS.get(kind), bytes(), bytes(), new ArrayList<>());
      for (int left = in.readInt(); left > 0; left--) {
        item.headers().add(new RecordHeader(new String(bytes(), UTF_8), bytes()));
      }
      return item;
    }

    /** Null after the last. */
    @Nullable Folded nextFolded() throws IOException {
      int step = in.readInt();
      offset += step;
      return step == 0 ? null : new Folded(offset, in.readInt());
    }

    /** Of all that has been read. */
    String digest() {
      return HexFormat.of().formatHex(digest.digest());
    }

    private byte[] bytes() throws IOException {
      return in.readNBytes(Math.max(0, in.readInt()));
    }
  }
}
