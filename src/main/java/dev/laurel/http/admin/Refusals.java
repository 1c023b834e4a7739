package dev.laurel.http.admin;

import dev.laurel.admin.AdminException;
import dev.laurel.engine.catalog.CatalogException;
import dev.laurel.log.command.CommandException;
import io.javalin.http.HttpResponseException;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.http.HttpStatus;

/** Gives what a command would print a status. */
final class Refusals {
  private Refusals() {}

  /** The answer for a failure that is foreseen, and else the failure itself. */
  static RuntimeException translate(RuntimeException failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof AdminException refused) {
      return new HttpResponseException(status(refused.kind()), message);
    }
    if (failure instanceof CatalogException) {
      return new HttpResponseException(HttpStatus.BAD_REQUEST_400, message);
    }
    if (failure instanceof CommandException) {
      return new HttpResponseException(HttpStatus.UNPROCESSABLE_ENTITY_422, message);
    }
    if (failure instanceof KafkaException) {
      return new HttpResponseException(
          HttpStatus.SERVICE_UNAVAILABLE_503,
          "Kafka failed with %s. This attempt stored nothing; try again."
              .formatted(failure.getClass().getSimpleName()));
    }
    return failure;
  }

  private static int status(AdminException.Kind kind) {
    return switch (kind) {
      case INVALID -> HttpStatus.BAD_REQUEST_400;
      case STALE -> HttpStatus.CONFLICT_409;
      case REFUSED -> HttpStatus.UNPROCESSABLE_ENTITY_422;
      case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE_503;
    };
  }
}
