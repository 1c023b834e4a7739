package dev.laurel.log.kafka;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.InterruptException;

/** Waits for the cluster's answers. */
public final class KafkaFutures {
  private KafkaFutures() {}

  /** The answer, or Kafka's own unchecked exception. The client's timeouts bound the wait. */
  public static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof KafkaException cause ? cause : new KafkaException(failed);
    }
  }

  /** The cluster's description of one topic. */
  public static TopicDescription describe(Admin admin, String topic) {
    return await(requireNonNull(admin.describeTopics(List.of(topic)).topicNameValues().get(topic)));
  }

  /** A line that is ready to print. */
  public static String explain(AuthorizationException denied) {
    // A producer's id is all that Laurel asks of the cluster itself, and any right to write gives
    // one.
    String what =
        denied instanceof ClusterAuthorizationException
            ? "Not authorized to write any topic."
            : denied.getMessage();
    return "Kafka refused access; docs/operations.md has each role's ACLs. " + what;
  }
}
