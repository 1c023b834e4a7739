package dev.laurel.http.read;

import dev.laurel.http.Later;
import dev.laurel.http.Need;
import dev.laurel.http.Parameters;
import dev.laurel.http.Router;
import dev.laurel.http.Routes;
import dev.laurel.topology.query.Queries;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.ServiceUnavailableResponse;
import java.util.concurrent.Semaphore;

/** Every route that reads a game's state. */
public final class ReadRoutes implements Routes {
  public static final String RARITY = "/v1/rarity";
  public static final String STANDINGS = "/v1/achievements/{id}/standings";

  // Well below the server's threads: a query waits for peers, whose own queries wait for us.
  private static final int MOST_AT_ONCE = 128;

  private final Later<Queries> queries;
  private final Semaphore room = new Semaphore(MOST_AT_ONCE);

  public ReadRoutes(Later<Queries> queries) {
    this.queries = queries;
  }

  @Override
  public void addTo(Router router) {
    router.get(RARITY, Need.READ, bounded(this::rarity));
    router.get(STANDINGS, Need.READ, bounded(this::standings));
  }

  private void rarity(Context request) throws InterruptedException {
    Parameters.of(request);
    request.json(queries.get().rarity());
  }

  private void standings(Context request) throws InterruptedException {
    var given = Parameters.of(request, "scope", "top", "limit");
    int top = given.count("top", 10, 10_000);
    int limit = given.count("limit", 20, 1_000);
    request.json(
        queries.get().standings(request.pathParam("id"), given.texts("scope"), top, limit));
  }

  private Handler bounded(Handler query) {
    return request -> {
      if (!room.tryAcquire()) {
        throw new ServiceUnavailableResponse(
            "This instance is already working on " + MOST_AT_ONCE + " queries. Try again shortly.");
      }
      try {
        query.handle(request);
      } finally {
        room.release();
      }
    };
  }
}
