package dev.laurel.topology;

import dev.laurel.log.journal.Checkpoint;
import dev.laurel.log.kafka.KafkaFutures;
import dev.laurel.log.wire.ContributionsTopic;
import dev.laurel.topology.query.CommittedStores;
import dev.laurel.topology.task.Instance;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/** Deletes the contributions that this instance's ordered tasks have saved and committed. */
final class Purge {
  private final Admin admin;
  private final Instance instance;
  private final CommittedStores stores;
  private final Map<TopicPartition, Long> purgedTo = new HashMap<>();
  private boolean refused;

  Purge(Admin admin, Instance instance, CommittedStores stores) {
    this.admin = admin;
    this.instance = instance;
    this.stores = stores;
  }

  void run() {
    String topic = ContributionsTopic.topic(instance.topics());
    var spent = new HashMap<TopicPartition, RecordsToDelete>();
    for (int number = 0; number < instance.partitions(); number++) {
      var partition = new TopicPartition(topic, number);
      stores
          .read(CommittedStores.Stage.ORDERED, number, store -> Checkpoint.read(store).neededFrom())
          .filter(offset -> offset > purgedTo.getOrDefault(partition, 0L))
          .ifPresent(offset -> spent.put(partition, RecordsToDelete.beforeOffset(offset)));
    }
    try {
      KafkaFutures.await(admin.deleteRecords(spent).all());
      spent.forEach((partition, records) -> purgedTo.put(partition, records.beforeOffset()));
    } catch (AuthorizationException denied) {
      if (!refused) {
        instance.remarks().accept(topic + " will grow until this instance may delete from it.");
      }
      refused = true;
    }
  }
}
