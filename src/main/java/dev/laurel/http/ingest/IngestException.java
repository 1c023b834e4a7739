package dev.laurel.http.ingest;

import io.javalin.http.HttpResponseException;
import org.eclipse.jetty.http.HttpStatus;

/** A whole request has failed. The message is for its sender. */
final class IngestException extends HttpResponseException {
  /** Why. */
  enum Kind {
    UNREADABLE(HttpStatus.BAD_REQUEST_400),
    TOO_SLOW(HttpStatus.REQUEST_TIMEOUT_408),
    TOO_LARGE(HttpStatus.PAYLOAD_TOO_LARGE_413),
    OVERLOADED(HttpStatus.TOO_MANY_REQUESTS_429),
    /** The one kind after which some of the events may be in the log. */
    NOT_STORED(HttpStatus.SERVICE_UNAVAILABLE_503);

    private final int status;

    Kind(int status) {
      this.status = status;
    }
  }

  IngestException(Kind kind, String message) {
    super(kind.status, message);
  }

  static IngestException overloaded() {
    return new IngestException(
        Kind.OVERLOADED, "This instance has as many events in hand as it can. Send them again.");
  }
}
