package dev.laurel.http;

import dev.laurel.engine.LaurelException;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.router.EndpointNotFound;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Makes every failure a {@link ProblemDetails}, those that Jetty meets before any route too. */
final class ErrorResponses {
  private static final String EVENT_STREAM = "text/event-stream";

  private ErrorResponses() {}

  static void install(JavalinConfig config, Consumer<String> remarks) {
    config.http.prefer405over404 = true;
    config.jetty.modifyServer(server -> server.setErrorHandler(ErrorResponses::beforeRouting));

    config.routes.exception(
        EndpointNotFound.class,
        (failure, to) -> send(to, 404, "There is no such route. /openapi.json lists them."));
    config.routes.exception(
        HttpResponseException.class,
        (failure, to) -> {
          if (failure.getStatus() == HttpStatus.METHOD_NOT_ALLOWED_405) {
            to.header("Allow", String.join(", ", failure.getDetails().values()));
          }
          send(to, failure.getStatus(), failure);
        });
    config.routes.exception(
        Exception.class,
        (failure, to) -> {
          if (failure instanceof LaurelException own && own.kind() != LaurelException.Kind.FAILED) {
            send(to, ProblemDetails.status(own.kind()), own);
          } else {
            // The message may name the server's files, so only the operator sees it.
            remarks.accept("A query failed with " + failure);
            send(to, 500, "The query failed. The instance has written why to its stderr.");
          }
        });
  }

  private static void send(Context to, int status, Exception failure) {
    send(to, status, String.valueOf(failure.getMessage()));
  }

  private static void send(Context to, int status, String detail) {
    if (status == HttpStatus.SERVICE_UNAVAILABLE_503 && isEventSource(to)) {
      // No empty line follows, which could make the client forget its last id.
      to.status(HttpStatus.OK_200).contentType(EVENT_STREAM).result("retry: 1000\n");
      return;
    }
    if (status == HttpStatus.SERVICE_UNAVAILABLE_503
        || status == HttpStatus.TOO_MANY_REQUESTS_429) {
      to.header("Retry-After", "1");
    }
    to.status(status)
        .contentType(ProblemDetails.MEDIA_TYPE)
        .result(ProblemDetails.json(status, detail));
  }

  /**
   * A browser's EventSource reconnects after a stream has ended, but never after an error status.
   */
  private static boolean isEventSource(Context request) {
    return request.path().endsWith("/stream") && EVENT_STREAM.equals(request.header("Accept"));
  }

  private static boolean beforeRouting(Request request, Response response, Callback done) {
    int status = response.getStatus();
    String detail =
        Objects.toString(
            request.getAttribute(ErrorHandler.ERROR_MESSAGE), HttpStatus.getMessage(status));
    response.getHeaders().put("Content-Type", ProblemDetails.MEDIA_TYPE);
    response.write(true, ByteBuffer.wrap(ProblemDetails.json(status, detail)), done);
    return true;
  }
}
