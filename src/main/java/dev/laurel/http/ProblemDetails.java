package dev.laurel.http;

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
}
