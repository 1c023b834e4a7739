package dev.laurel.http;

import com.fasterxml.jackson.core.JacksonException;
import dev.laurel.topology.CommittedStores.Owner;
import dev.laurel.topology.query.Gathering;
import dev.laurel.topology.query.LocalAnswers;
import dev.laurel.topology.query.QueryException;
import dev.laurel.topology.query.Question;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** Both ends of one instance's question to another. */
public final class LoopbackPeers implements Gathering.Peers, Routes {
  static final String PATH = "/internal/v1/partitions";
  private static final Duration LONGEST_READ = Duration.ofSeconds(30);

  /**
   * A question for some partitions.
   *
   * @param instance whom it is for: on another machine, the same port is someone else's
   */
  record Letter(String instance, List<Integer> partitions, Question<?> question) {}

  private final HttpClient client = Wire.client();
  private final Later<LocalAnswers> local;

  public LoopbackPeers(Later<LocalAnswers> local) {
    this.local = local;
  }

  @Override
  public void addTo(Router router) {
    router.post(PATH, Need.PEER, request -> answer(request, local.get()));
  }

  @Override
  public <A> Map<Integer, A> ask(Owner owner, Question<A> question, List<Integer> partitions)
      throws IOException, InterruptedException {
    byte[] letter = Wire.JSON.writeValueAsBytes(new Letter(owner.name(), partitions, question));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + QueryServer.HOST + ":" + owner.port() + PATH))
            .header("Content-Type", "application/json")
            .timeout(LONGEST_READ)
            .POST(HttpRequest.BodyPublishers.ofByteArray(letter))
            .build();
    HttpResponse<byte[]> response;
    try {
      response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
    } catch (HttpTimeoutException busy) {
      return Map.of();
    }
    return switch (response.statusCode()) {
      case HttpStatus.OK_200 ->
          Wire.JSON.readValue(
              response.body(),
              Wire.JSON
                  .getTypeFactory()
                  .constructMapType(HashMap.class, Integer.class, question.answerType()));
      case HttpStatus.SERVICE_UNAVAILABLE_503 -> Map.of();
      case HttpStatus.INTERNAL_SERVER_ERROR_500 ->
          throw new QueryException(
              QueryException.Kind.UNAVAILABLE,
              "The query failed in the instance at port %d. See its stderr."
                  .formatted(owner.port()));
      default -> throw new IOException("Status " + response.statusCode());
    };
  }

  private static void answer(Context request, LocalAnswers local)
      throws IOException, InterruptedException {
    Letter letter;
    try {
      letter = Wire.read(request.bodyAsBytes(), Letter.class);
    } catch (JacksonException unreadable) {
      throw new BadRequestResponse("This route is for Laurel's instances of the same version.");
    }
    if (!local.name().equals(letter.instance())) {
      throw new HttpResponseException(
          HttpStatus.MISDIRECTED_REQUEST_421, "This is not the instance that was asked for.");
    }
    request.json(local.to(letter.question(), letter.partitions()));
  }
}
