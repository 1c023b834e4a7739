package dev.laurel.http;

import io.javalin.http.ServiceUnavailableResponse;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a route needs of the pipeline, which starts after the port has opened. */
public final class Later<T> {
  private volatile @Nullable T value;

  public void set(T started) {
    value = started;
  }

  /** Answers the request with 503 until it is set. */
  public T get() {
    T started = value;
    if (started == null) {
      throw new ServiceUnavailableResponse("This instance is still starting. Try again shortly.");
    }
    return started;
  }

  public Optional<T> ifSet() {
    return Optional.ofNullable(value);
  }
}
