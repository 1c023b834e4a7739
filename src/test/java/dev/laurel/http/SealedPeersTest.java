package dev.laurel.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.http.access.Gate;
import dev.laurel.http.access.Keys;
import dev.laurel.http.access.PeerSeal;
import dev.laurel.http.access.SealedPeers;
import dev.laurel.topology.query.CommittedStores.Owner;
import dev.laurel.topology.query.Question;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class SealedPeersTest {
  private static final PeerSeal OURS = new PeerSeal("the game's key");
  private static final PeerSeal THEIRS = new PeerSeal("another game's key");
  private static final byte[] NO_ANSWERS = "{}".getBytes(UTF_8);

  /** Asks a stand-in for an instance, which seals its answer as it is told. */
  private static void ask(PeerSeal asker, BiFunction<String, byte[], String> sealer)
      throws IOException, InterruptedException {
    var gate = new Gate(Keys.NONE);
    gate.trust("zoo", "the game's key");
    Routes standIn =
        router ->
            router.post(
                SealedPeers.PATH,
                Need.PEER,
                request ->
                    request
                        .header(
                            PeerSeal.HEADER,
                            sealer.apply(request.header(PeerSeal.HEADER), NO_ANSWERS))
                        .result(NO_ANSWERS));
    try (var server = QueryServer.open(QueryServer.HOST, 0, gate, remark -> {}, standIn)) {
      var owner = new Owner("other", QueryServer.HOST, server.port());
      assertThat(
              new SealedPeers(new Later<>(), () -> asker)
                  .ask(owner, new Question.CountHolders(), List.of(0)))
          .isEmpty();
    }
  }

  @Test
  void questionAndAnswerMustBothBearTheGamesSeal() throws Exception {
    String earlier = OURS.ofQuestion(NO_ANSWERS);
    ask(OURS, OURS::ofAnswer);

    assertThatThrownBy(() -> ask(THEIRS, THEIRS::ofAnswer)).hasMessageContaining("403");
    assertThatThrownBy(() -> ask(OURS, THEIRS::ofAnswer)).hasMessageContaining("not one of");
    assertThatThrownBy(() -> ask(OURS, (seal, body) -> OURS.ofAnswer(earlier, body)))
        .hasMessageContaining("not one of");
  }

  @Test
  void sealIsGoodForItsOwnQuestionAlone() {
    String seal = OURS.ofQuestion("about ann".getBytes(UTF_8));

    assertThat(OURS.covers(seal, "about ann".getBytes(UTF_8))).isTrue();
    assertThat(OURS.covers(seal, "about bob".getBytes(UTF_8))).isFalse();
    assertThat(OURS.isGenuine("x" + seal)).isFalse();
  }
}
