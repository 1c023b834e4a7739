package dev.laurel.topology;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.broker.ThreeBrokers;
import dev.laurel.engine.catalog.Catalog;
import dev.laurel.engine.catalog.CatalogFile;
import dev.laurel.topology.setup.PipelineSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicationIT {
  @Test
  void onThreeBrokersEveryTopicHasThreeReplicasAndNeedsTwo(@TempDir Path folder) throws Exception {
    String yaml = "{game: zoo, events: {fed: {}}, achievements: {keeper: {event: fed}}}";
    Catalog catalog = Catalog.load(List.of(new CatalogFile("zoo.yaml", yaml)));
    try (var cluster = new ThreeBrokers(folder);
        Admin admin = Admin.create(cluster.clientSettings())) {
      patiently().until(() -> await(admin.describeCluster().nodes()).size() == 3);
      var settings = PipelineSettings.of(cluster.clientSettings(), folder.resolve("state"));
      try (var pipeline = Pipeline.start(catalog, settings.withPartitions(2), remark -> {})) {
        pipeline.awaitReady();
      }

      Set<String> topics = await(admin.listTopics().names());
      assertThat(topics).hasSize(9).contains("laurel.zoo-players-changelog");
      for (var topic : await(admin.describeTopics(topics).allTopicNames()).values()) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
        var config = await(admin.describeConfigs(List.of(resource)).all()).get(resource);

        assertThat(topic.partitions()).as(topic.name()).allMatch(p -> p.replicas().size() == 3);
        assertThat(config.get("min.insync.replicas").value()).as(topic.name()).isEqualTo("2");
      }
    }
  }
}
