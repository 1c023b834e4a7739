package dev.laurel.http.admin;

import dev.laurel.engine.LaurelException;
import dev.laurel.http.ProblemDetails;
import io.javalin.http.HttpResponseException;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.http.HttpStatus;

/** Answers an admin with the message that the command line would print. */
final class Refusals {
  private Refusals() {}

  /** The answer for a failure that is foreseen, and else the failure itself. */
  static RuntimeException translate(RuntimeException failure) {
    if (failure instanceof LaurelException own) {
      return new HttpResponseException(ProblemDetails.status(own.kind()), own.getMessage());
    }
    if (failure instanceof KafkaException) {
      return new HttpResponseException(
          HttpStatus.SERVICE_UNAVAILABLE_503,
          "Kafka failed with %s. This attempt stored nothing; try again."
              .formatted(failure.getClass().getSimpleName()));
    }
    return failure;
  }
}
