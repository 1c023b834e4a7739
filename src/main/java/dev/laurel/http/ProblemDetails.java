package dev.laurel.http;

import dev.laurel.engine.LaurelException;
import org.eclipse.jetty.http.HttpStatus;

/** An error as RFC 9457 has it. The status says all that a type would. */
public record ProblemDetails(String type, String title, int status, String detail) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static ProblemDetails of(int status, String detail) {
    return new ProblemDetails("about:blank", HttpStatus.getMessage(status), status, detail);
  }

  static byte[] json(int status, String detail) {
    return Wire.bytes(of(status, detail));
  }

  /** The HTTP status of a kind of failure. */
  public static int status(LaurelException.Kind kind) {
    return switch (kind) {
      case INVALID -> HttpStatus.BAD_REQUEST_400;
      case NOT_FOUND -> HttpStatus.NOT_FOUND_404;
      case STALE -> HttpStatus.CONFLICT_409;
      case REFUSED -> HttpStatus.UNPROCESSABLE_ENTITY_422;
      case FAILED -> HttpStatus.INTERNAL_SERVER_ERROR_500;
      case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE_503;
    };
  }
}
