package dev.laurel.http.access;

import com.fasterxml.jackson.core.JacksonException;
import dev.laurel.engine.LaurelException;
import dev.laurel.http.Later;
import dev.laurel.http.Need;
import dev.laurel.http.Router;
import dev.laurel.http.Routes;
import dev.laurel.http.Wire;
import dev.laurel.topology.query.CommittedStores.Owner;
import dev.laurel.topology.query.LocalAnswers;
import dev.laurel.topology.query.Question;
import dev.laurel.topology.query.ScatterGather;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;

/** Both ends of one instance's question to another, each of which checks the other's seal. */
public final class SealedPeers implements ScatterGather.Peers, Routes {
  public static final String PATH = "/internal/v1/partitions";
  private static final Duration LONGEST_READ = Duration.ofSeconds(30);

  /**
   * A question for some partitions.
   *
   * @param instance whom it is for: on another machine, the same port is someone else's
   */
  record Letter(String instance, List<Integer> partitions, Question<?> question) {}

  private final HttpClient client = Wire.client();
  private final Later<LocalAnswers> local;
  private final Supplier<PeerSeal> seals;

  public SealedPeers(Later<LocalAnswers> local, Supplier<PeerSeal> seals) {
    this.local = local;
    this.seals = seals;
  }

  @Override
  public void addTo(Router router) {
    router.post(PATH, Need.PEER, request -> answer(request, local.get()));
  }

  @Override
  public <A> Map<Integer, A> ask(Owner owner, Question<A> question, List<Integer> partitions)
      throws IOException, InterruptedException {
    byte[] letter = Wire.JSON.writeValueAsBytes(new Letter(owner.name(), partitions, question));
    String seal = seals.get().ofQuestion(letter);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + owner.address() + PATH))
            .header(PeerSeal.HEADER, seal)
            .header("Content-Type", "application/json")
            .timeout(LONGEST_READ)
            .POST(HttpRequest.BodyPublishers.ofByteArray(letter))
            .build();
    HttpResponse<byte[]> response;
    try {
      response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
    } catch (HttpConnectTimeoutException absent) {
      throw absent;
    } catch (HttpTimeoutException busy) {
      return Map.of();
    }
    String answerSeal = response.headers().firstValue(PeerSeal.HEADER).orElse("");
    if (response.statusCode() == HttpStatus.OK_200
        && !seals.get().isAnswer(answerSeal, seal, response.body())) {
      throw new IOException("What answers there is not one of the game's instances.");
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
          throw LaurelException.unavailable(
              "The query failed in the instance at %s. See its stderr.".formatted(owner.address()));
      default -> throw new IOException("Status " + response.statusCode());
    };
  }

  private void answer(Context request, LocalAnswers local)
      throws IOException, InterruptedException {
    String seal = String.valueOf(request.header(PeerSeal.HEADER));
    if (!seals.get().covers(seal, request.bodyAsBytes())) {
      throw new ForbiddenResponse("The seal is that of another question.");
    }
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
    byte[] answer = Wire.bytes(local.to(letter.question(), letter.partitions()));
    request
        .header(PeerSeal.HEADER, seals.get().ofAnswer(seal, answer))
        .contentType("application/json")
        .result(answer);
  }
}
