package dev.laurel.topology.recovery;

import static dev.laurel.log.kafka.KafkaFutures.await;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.Commands;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.wire.BackfillStop;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.setup.Instances;
import dev.laurel.topology.setup.Provenance;
import dev.laurel.topology.setup.ProvenanceAgreement;
import dev.laurel.topology.setup.TopicSetup;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * Throws away all that a game has made of its events and commands, so that the next start folds
 * them again. That needs their order and receipts, but not their offsets, so it works on a mirror.
 * A game that began on 0.1.0 goes back only as far as its {@link Baseline}.
 */
public final class Recovery {
  private Recovery() {}

  /**
   * Safe to repeat if it is cut short.
   *
   * @param confirm runs once nothing stands in the way, and throws to leave all as it is
   * @throws LaurelException if folding the log again would not give the same unlocks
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
      if (Upgrade.isDue(cluster, topics, before)) {
        throw refusal(
            topics.game()
                + " was last run by Laurel 0.1.0, and today's rules would not give the unlocks that"
                + " it paid. Upgrade it with `laurel run` first. If that refuses its topics, use"
                + " `recover` and `run` of 0.1.0 until there is no lag, and upgrade then");
      }
      Optional<BaselineRestore> baseline =
          Baseline.of(cluster, topics).map(found -> new BaselineRestore(cluster, topics, found));
      if (baseline.isPresent() && !baseline.get().isPossible()) {
        throw refusal(
            topics.events()
                + " lacks records from before the upgrade from 0.1.0, or those that the upgrade"
                + " wrote. Let its mirror catch up, or restore a backup");
      }
      List<BackfillStop> stops = backfillStops(cluster, topics, commands);
      confirm.run();

      setup.deleteDerived();
      deleteGroup(admin, topics);
      TopicSetup.Layout layout = setup.create(null);
      setup.adopt();
      setup.createInternal(layout);
      baseline.ifPresent(BaselineRestore::run);
      agreement.store(commands.latest().sequence(), stops);
    }
  }

  /** Each lies after the backfill that it stops, so they are gathered before the fold begins. */
  private static List<BackfillStop> backfillStops(
      Map<String, Object> cluster, Topics topics, Commands commands) {
    var stops = new LinkedHashSet<BackfillStop>();
    // The first catalog has no backfill, so it takes two more to stop one.
    if (commands.deploys().size() > 2) {
      try (var events = new LogReader(cluster, topics.events())) {
        events.readToEnd(
            record ->
                Optional.ofNullable(
                        BackfillStop.in(record.headers(), commands.deploy().signingKey()))
                    .ifPresent(stops::add));
      }
    }
    return List.copyOf(stops);
  }

  private static void deleteGroup(Admin admin, Topics topics) {
    try {
      await(admin.deleteConsumerGroups(List.of(InternalNames.group(topics.game()))).all());
    } catch (GroupIdNotFoundException asOnAMirror) {
      // Then it has no offsets either.
    }
  }

  private static LaurelException refusal(String why) {
    return LaurelException.refused(why + ". Nothing was changed.");
  }
}
