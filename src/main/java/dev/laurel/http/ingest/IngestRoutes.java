package dev.laurel.http.ingest;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.laurel.http.Later;
import dev.laurel.http.Need;
import dev.laurel.http.ProblemDetails;
import dev.laurel.http.Router;
import dev.laurel.http.Routes;
import io.javalin.http.Context;
import io.javalin.http.UnsupportedMediaTypeResponse;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpStatus;

/** {@code POST /v1/events}. No thread waits for Kafka. */
public record IngestRoutes(Later<Intake> intake, Consumer<Ingested> observer) implements Routes {
  record NothingStored(@JsonUnwrapped ProblemDetails problem, @JsonUnwrapped Ingested items) {}

  @Override
  public void addTo(Router router) {
    router.post("/v1/events", Need.INGEST, this::post);
  }

  private void post(Context request) throws InterruptedException {
    // The body itself shows whether it is gzipped, and senders often forget to say.
    String encoding = request.header("Content-Encoding");
    if (encoding != null && !encoding.matches("(?i)(x-)?gzip|identity|utf-?8")) {
      request.header("Accept-Encoding", "gzip");
      throw new UnsupportedMediaTypeResponse("Send the body as it is, or with gzip.");
    }
    CompletableFuture<Ingested> outcome =
        intake.get().take(request.bodyInputStream(), request.req().getContentLengthLong());
    // On one of the server's threads, failures too: the producer's own must never wait for a
    // caller.
    request.future(
        () ->
            outcome
                .whenCompleteAsync(
                    (ingested, failure) -> {}, request.req().getAsyncContext()::start)
                .thenAccept(ingested -> answer(request, ingested)));
  }

  private void answer(Context request, Ingested ingested) {
    observer.accept(ingested);
    if (ingested.refused().isEmpty()) {
      request.json(ingested);
    } else if (ingested.stored() > 0) {
      request.status(HttpStatus.MULTI_STATUS_207).json(ingested);
    } else {
      Ingested.Item first = ingested.refused().get(0);
      var problem =
          ProblemDetails.of(
              HttpStatus.UNPROCESSABLE_ENTITY_422,
              "No event was stored. Line %d: %s".formatted(first.line(), first.detail()));
      request
          .status(problem.status())
          .json(new NothingStored(problem, ingested))
          .contentType(ProblemDetails.MEDIA_TYPE);
    }
  }
}
