package dev.laurel.topology;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static java.util.stream.Collectors.toSet;

import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.setup.Instances;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;

/**
 * Aborts the transactions of threads that the group has given up on. Until its timeout and the
 * broker's next check, some 25 s, such a one would hide all later unlocks of its partitions. It
 * could not have committed, since only a member can commit offsets.
 */
record DeadTransactions(Admin admin, Topics topics, Duration commitInterval) {
  // Sooner than a session ends, and so rare in a living thread that the group is seldom asked.
  private static final Duration OVERDUE = Duration.ofSeconds(2);
  private static final String PROCESS = "-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

  void abort() {
    var overdue =
        new ListTransactionsOptions()
            .filterStates(List.of(TransactionState.ONGOING))
            .filterOnDuration(commitInterval.plus(OVERDUE).toMillis());
    String group = InternalNames.group(topics.game());
    List<String> open =
        await(admin.listTransactions(overdue).all()).stream()
            .map(TransactionListing::transactionalId)
            .filter(ofAThreadIn(group).asMatchPredicate())
            .toList();
    if (!open.isEmpty()) {
      var clients = Instances.threads(admin, topics).stream().map(MemberDescription::clientId);
      await(admin.fenceProducers(dead(group, open, clients.toList())).all());
    }
  }

  /** None if a member has a {@code client.id} of the user's, which hides whose producer is its. */
  static List<String> dead(String group, List<String> open, Collection<String> clientIds) {
    Set<String> living =
        clientIds.stream()
            .map(id -> id.replaceFirst("-StreamThread-(\\d+)-consumer$", "-$1"))
            .collect(toSet());
    return living.stream().allMatch(ofAThreadIn(group).asMatchPredicate())
        ? open.stream().filter(id -> !living.contains(id)).toList()
        : List.of();
  }

  /** How Streams names a thread's producer. A prefix would also match a game with a longer name. */
  private static Pattern ofAThreadIn(String group) {
    return Pattern.compile(Pattern.quote(group) + PROCESS + "-\\d+");
  }
}
