package dev.laurel.history.log;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/** Waits for the cluster's answers. */
public final class Answers {
  private Answers() {}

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
}
