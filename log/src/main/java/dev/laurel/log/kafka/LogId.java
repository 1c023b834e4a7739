package dev.laurel.log.kafka;

import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/**
 * Distinguishes a topic from a copy or another of the same name, whose offsets mean something else.
 */
public final class LogId {
  private LogId() {}

  /** The start of the id that Kafka gave it. */
  public static String of(Map<String, Object> cluster, String topic) {
    try (Admin admin = Admin.create(cluster)) {

      return KafkaFutures.describe(admin, topic).topicId().toString().substring(0, 8);
    }
  }
}
