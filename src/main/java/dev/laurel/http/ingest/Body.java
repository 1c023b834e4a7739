package dev.laurel.http.ingest;

import dev.laurel.formats.input.GzipInput;
import dev.laurel.formats.json.JsonItems;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.HttpResponseException;
import io.javalin.http.RequestTimeoutResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;

/** A request's body, read whole, so that nothing is stored of one that exceeds a limit. */
final class Body {
  /** Bytes, both as sent and once inflated. */
  static final int LARGEST = 8 << 20;

  /** The answer names every item that is refused, so it too needs a bound. */
  static final int MOST_ITEMS = 10_000;

  private static final Duration LONGEST_UPLOAD = Duration.ofSeconds(30);
  // Every request is charged at least this much memory, which limits how many run at once.
  private static final int FIRST_BUFFER = 16 * 1024;
  private static final String SPLIT_IT = "Send it in parts, or give the file to `laurel send`.";

  private byte[] bytes = new byte[0];
  private int length;

  private Body() {}

  /**
   * The items of a body, gzipped or not.
   *
   * @param declared its length, or -1 if the sender has not said
   * @throws HttpResponseException if it is broken, or past a limit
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
    return (body.isGzip() ? body.inflated(lease) : body).items();
  }

  private Body inflated(Lease lease) {
    var inflated = new Body();
    try (var gzip = new GzipInput(new ByteArrayInputStream(bytes, 0, length))) {
      inflated.fill(gzip, lease, "inflates to");
    } catch (IOException broken) {
      throw new BadRequestResponse(
          "The body begins as gzip, but is damaged or cut off. With curl, use --data-binary.");
    }
    return inflated;
  }

  /**
   * The buffer grows with what arrives, not with Content-Length, so a stalled sender costs little.
   */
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
    if (length == 0) {
      throw new BadRequestResponse(
          "The body is empty. Send an event, an array of them, or JSON Lines.");
    }
    var items = new JsonItems(bytes, length, MOST_ITEMS + 1);
    if (items.size() > MOST_ITEMS) {
      throw new ContentTooLargeResponse("The body has over 10,000 items. " + SPLIT_IT);
    }
    return items;
  }

  private boolean isGzip() {
    return length >= 2 && bytes[0] == 0x1F && bytes[1] == (byte) 0x8B;
  }

  private static HttpResponseException tooLarge(String verb) {
    return new ContentTooLargeResponse("The body " + verb + " over 8 MiB. " + SPLIT_IT);
  }

  private static HttpResponseException tooSlow() {
    return new RequestTimeoutResponse(
        "The body broke off, or took over 30 s to arrive. Send it again.");
  }
}
