package dev.laurel.limits;

import dev.laurel.rewards.RewardConsumer;
import dev.laurel.schemas.Events;
import dev.laurel.webhook.Signer;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

class ConnectorLimitsIT {
  @Limit("maps within the client's attributes")
  void nesting(Edge edge) throws Exception {
    edge.upTo(100_000)
        .refuses(
            "32 maps deep",
            n -> {
              Map<String, ?> attributes = Map.of("a", 1);
              for (int i = 0; i < n; i++) {
                attributes = Map.of("a", attributes);
              }
              Events.of("e1", "ann", "e", Instant.EPOCH, attributes);
            });
  }

  @Limit("a reward group's name")
  void groupName(Edge edge) throws Exception {
    edge.refuses("up to 100", n -> RewardConsumer.builder("zoo", "g".repeat(n)));
  }

  @Limit("a reward consumer's `concurrency`")
  void concurrency(Edge edge) throws Exception {
    edge.refuses("to 1,024", n -> RewardConsumer.builder("zoo", "g").concurrency(n));
  }

  @Limit("secrets of a webhook")
  void secrets(Edge edge) throws Exception {
    edge.refuses("over 8 secrets", n -> new Signer((secret(32) + " ").repeat(n)));
  }

  @Limit("a webhook's secret")
  void secretSize(Edge edge) throws Exception {
    edge.refuses("24 to 64", n -> new Signer(secret(n)));
  }

  private static String secret(int bytes) {
    return "whsec_" + Base64.getEncoder().encodeToString(new byte[bytes]);
  }
}
