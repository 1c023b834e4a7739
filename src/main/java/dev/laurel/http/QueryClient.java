package dev.laurel.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import dev.laurel.http.read.ReadRoutes;
import dev.laurel.topology.query.GameRarity;
import dev.laurel.topology.query.GameStandings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** Asks a running instance. Each query throws {@link HttpException} if it gets no answer. */
public final class QueryClient {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final String url;

  /** For a URL with no slash at its end. */
  public QueryClient(String url) {
    this.url = url;
  }

  public GameRarity rarity() throws InterruptedException {
    return get(ReadRoutes.RARITY, GameRarity.class);
  }

  public GameStandings standings(String achievement, List<String> scope, int top, int limit)
      throws InterruptedException {
    var query = new StringJoiner("&", "?", "").add("top=" + top).add("limit=" + limit);
    scope.forEach(part -> query.add("scope=" + escape(part)));
    return get(
        ReadRoutes.STANDINGS.replace("{id}", escape(achievement)) + query, GameStandings.class);
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private <T> T get(String path, Class<T> type) throws InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE).build();
    try {
      HttpResponse<byte[]> response =
          Wire.client().send(request, HttpResponse.BodyHandlers.ofByteArray());
      if (response.statusCode() == 200) {
        return Wire.read(response.body(), type);
      }
      Problem problem = Wire.read(response.body(), Problem.class);
      throw new HttpException(problem.detail(), response.statusCode() < 500);
    } catch (ConnectException refused) {
      throw failure("Nothing answers at %s. Start `laurel run`, or give its address as --url.");
    } catch (HttpTimeoutException silent) {
      throw failure("%s did not answer in time.");
    } catch (JacksonException foreign) {
      throw failure("What answers at %s is not Laurel. Take --url from the `ready` line of `run`.");
    } catch (IOException broken) {
      throw failure("%s broke off, or does not speak HTTP. Check --url against the `ready` line.");
    }
  }

  private HttpException failure(String aboutUrl) {
    return new HttpException(aboutUrl.replace("%s", url), false);
  }
}
