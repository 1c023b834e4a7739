package dev.laurel.topology;

import static dev.laurel.history.log.Answers.await;

import dev.laurel.history.log.Commands;
import dev.laurel.schemas.Topics;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * Throws away all that a game has made of its events and commands, so that the next start folds
 * them again. That needs their order and receipts, but not their offsets, so it works on a mirror.
 */
public final class Recovery {
  private Recovery() {}

  /**
   * Safe to repeat if it is cut short.
   *
   * @param confirm runs once nothing stands in the way, and throws to leave all as it is
   * @throws PipelineException if folding the log again would not give the same unlocks
   */
  public static void run(
      Map<String, Object> cluster, Topics topics, Commands commands, Runnable confirm) {
    try (Admin admin = Admin.create(cluster);
        var instances = new Instances(cluster, topics)) {
      var setup = new TopicSetup(admin, topics, null);
      var agreement = new ProvenanceAgreement(cluster, topics, setup);
      Provenance before =
          agreement.stored().orElseThrow(() -> refusal(topics.game() + " has never run"));
      if (!instances.running(admin).isEmpty()) {
        throw refusal(topics.game() + " is running. Stop every instance first");
      }
      if (!setup.exists(topics.events()) || !before.firstReceipts().equals(setup.firstReceipts())) {
        throw refusal(
            topics.events()
                + " does not begin as the game's log did: it has lost its start, or a mirror has"
                + " stamped it anew. Folding it would give other unlocks, so restore a backup");
      }
      confirm.run();

      setup.deleteDerived();
      deleteGroup(admin, topics);
      TopicSetup.Layout layout = setup.create(null);
      setup.adopt();
      setup.createInternal(layout);
      agreement.store(commands.latest().sequence());
    }
  }

  private static void deleteGroup(Admin admin, Topics topics) {
    try {
      await(admin.deleteConsumerGroups(List.of(Pipeline.group(topics.game()))).all());
    } catch (GroupIdNotFoundException asOnAMirror) {
      // Then it has no offsets either.
    }
  }

  private static PipelineException refusal(String why) {
    return PipelineException.refusal(why + ". Nothing was changed.");
  }
}
