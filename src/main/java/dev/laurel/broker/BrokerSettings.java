package dev.laurel.broker;

import dev.laurel.engine.LaurelException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** How the embedded broker differs from Kafka's defaults, which are meant for a cluster. */
final class BrokerSettings {
  static final String HOST = "127.0.0.1";
  static final String CONTROLLER = "CONTROLLER";
  static final int NODE = 1;

  private BrokerSettings() {}

  static Map<String, String> of(Path log, int port, int controllerPort) {
    // Kafka reads its log folders as a comma-separated list, with no way to escape one.
    if (log.toString().contains(",")) {
      throw LaurelException.failed(
          "Kafka cannot keep data under " + log + ". Choose a --data path without a comma.");
    }
    String clients = "PLAINTEXT://" + HOST + ":" + port;
    String controller = HOST + ":" + controllerPort;

    var settings = new HashMap<String, String>();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", Integer.toString(NODE));
    settings.put("log.dirs", log.toString());
    settings.put("listeners", clients + "," + CONTROLLER + "://" + controller);
    settings.put("advertised.listeners", clients);
    settings.put("controller.listener.names", CONTROLLER);
    settings.put("controller.quorum.voters", NODE + "@" + controller);

    // One copy, and one partition, of each internal topic.
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");
    settings.put("share.coordinator.state.topic.replication.factor", "1");
    settings.put("share.coordinator.state.topic.min.isr", "1");
    settings.put("share.coordinator.state.topic.num.partitions", "1");

    // A topic made by a stray client would have the wrong partition count and timestamps for life.
    settings.put("auto.create.topics.enable", "false");
    // After a week without running, Kafka would forget how far every consumer had read.
    settings.put("offsets.retention.minutes", Integer.toString(Integer.MAX_VALUE));

    // There is no one to wait for. After a kill, the restart waits out the broker's own session.
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("group.streams.initial.rebalance.delay.ms", "0");
    settings.put("group.min.session.timeout.ms", "1000");
    settings.put("broker.heartbeat.interval.ms", "250");
    settings.put("broker.session.timeout.ms", "4000");
    settings.put("controlled.shutdown.enable", "false");
    settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");

    // The broker shares its heap and its cores with the pipeline.
    settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(32 << 20));
    settings.put("num.network.threads", "2");
    settings.put("num.io.threads", "4");
    return settings;
  }
}
