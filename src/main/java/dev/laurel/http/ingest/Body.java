package dev.laurel.http.ingest;

import dev.laurel.history.format.json.JsonItems;
import dev.laurel.http.ingest.IngestException.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** A request's body, read whole, so that one past a limit has stored nothing. */
final class Body {
  /** Bytes, both as sent and once inflated. */
  static final int LARGEST = 8 << 20;

  /** The answer names every item that is refused, so it too needs a bound. */
  static final int MOST_ITEMS = 10_000;

  private static final Duration LONGEST_UPLOAD = Duration.ofSeconds(30);
  // Also the least that a request is charged, which bounds their number.
  private static final int FIRST_BUFFER = 16 * 1024;
  private static final String SPLIT_IT = "Send it in parts, or give the file to `laurel send`.";

  private byte[] bytes = new byte[0];
  private int length;

  private Body() {}

  /**
   * The items of a body, gzipped or not.
   *
   * @param declared its length, or -1 if the sender has not said
   * @throws IngestException if it is broken, or past a limit
   */
  static JsonItems read(InputStream in, long declared, Lease lease) {
    if (declared > LARGEST) {
      throw tooLarge("is");
    }
    Body body = new Body();
    try {
      body.fill(in, lease, "is");
    } catch (IOException stalled) {
      throw tooSlow();
    }
    return (body.startsWith(0x1F, 0x8B) ? body.inflated(lease) : body).items();
  }

  // The JDK's own reader recurses for each gzip member, of which a body can hold 400,000.
  private Body inflated(Lease lease) {
    var inflated = new Body();
    try (var gzip =
        GzipCompressorInputStream.builder()
            .setInputStream(new ByteArrayInputStream(bytes, 0, length))
            .setDecompressConcatenated(true)
            .get()) {
      inflated.fill(gzip, lease, "inflates to");
    } catch (IOException | IllegalArgumentException broken) {
      throw new IngestException(
          Kind.UNREADABLE,
          "The body begins as gzip, but is damaged or cut off. With curl, use --data-binary.");
    }
    return inflated;
  }

  /** Grows with what has come, not with what was declared, so a silent sender holds little. */
  private void fill(InputStream in, Lease lease, String verb) throws IOException {
    long deadline = System.nanoTime() + LONGEST_UPLOAD.toNanos();
    for (int count = 0; count >= 0; count = in.read(bytes, length, bytes.length - length)) {
      length += count;
      if (length > LARGEST) {
        throw tooLarge(verb);
      }
      if (System.nanoTime() - deadline > 0) {
        throw tooSlow();
      }
      if (length == bytes.length) {
        int size = length >= LARGEST / 2 ? LARGEST + 1 : Math.max(FIRST_BUFFER, 2 * length);
        lease.take(size - length);
        bytes = Arrays.copyOf(bytes, size);
      }
    }
  }

  private JsonItems items() {
    if (startsWith(0xFF, 0xFE) || startsWith(0xFE, 0xFF) || hasEarlyZero()) {
      throw new IngestException(Kind.UNREADABLE, "The body is not UTF-8 text. Send it as UTF-8.");
    }
    if (length == 0) {
      throw new IngestException(
          Kind.UNREADABLE, "The body is empty. Send an event, an array of them, or JSON Lines.");
    }
    var items = new JsonItems(bytes, length, MOST_ITEMS + 1);
    if (items.size() > MOST_ITEMS) {
      throw new IngestException(Kind.TOO_LARGE, "The body has over 10,000 items. " + SPLIT_IT);
    }
    return items;
  }

  private boolean startsWith(int first, int second) {
    return length >= 2 && bytes[0] == (byte) first && bytes[1] == (byte) second;
  }

  private boolean hasEarlyZero() {
    return length >= 2 && (bytes[0] == 0 || bytes[1] == 0);
  }

  private static IngestException tooLarge(String verb) {
    return new IngestException(Kind.TOO_LARGE, "The body " + verb + " over 8 MiB. " + SPLIT_IT);
  }

  private static IngestException tooSlow() {
    return new IngestException(
        Kind.TOO_SLOW, "The body broke off, or took over 30 s to arrive. Send it again.");
  }
}
