package dev.laurel.topology.query;

import dev.laurel.engine.LaurelException;
import dev.laurel.topology.query.CommittedStores.Owner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gets an answer from every partition asked, wherever it is, or none at all. */
public final class ScatterGather {
  /** Long enough for the group to miss a killed instance and hand out its partitions. */
  public static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(100);

  // Those who wait for a partition must leave room for those who ask the others.
  private static final int MOST_WAITING = 64;

  /** The way to the other instances, which this module leaves to its user. */
  public interface Peers {
    /**
     * Gives that instance's {@link LocalAnswers}.
     *
     * @throws IOException if it is not at its address
     */
    <A> Map<Integer, A> ask(Owner owner, Question<A> question, List<Integer> partitions)
        throws IOException, InterruptedException;
  }

  private final CommittedStores stores;
  private final LocalAnswers local;
  private final Peers peers;
  private final Duration patience;
  private final Semaphore waiting = new Semaphore(MOST_WAITING);

  public ScatterGather(CommittedStores stores, LocalAnswers local, Peers peers, Duration patience) {
    this.stores = stores;
    this.local = local;
    this.peers = peers;
    this.patience = patience;
  }

  /** The same, but it tries each partition only once. */
  ScatterGather atOnce() {
    return new ScatterGather(stores, local, peers, Duration.ZERO);
  }

  <A> Collection<A> askAll(Question<A> question) throws InterruptedException {
    return ask(question, IntStream.range(0, stores.partitions()).boxed().toList());
  }

  <A> Collection<A> ask(Question<A> question, Collection<Integer> partitions)
      throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    var answers = new TreeMap<Integer, A>();
    var missing = new TreeSet<>(partitions);
    while (true) {
      answers.putAll(local.to(question, missing));
      missing.removeAll(answers.keySet());
      Owner unreachable = null;
      for (Map.Entry<Owner, List<Integer>> share : byOwner(question, missing).entrySet()) {
        try {
          answers.putAll(peers.ask(share.getKey(), question, share.getValue()));
        } catch (IOException notThere) {
          unreachable = share.getKey();
          for (int partition : share.getValue()) {
            answers.putAll(askStandbys(question, partition));
          }
        }
      }
      missing.removeAll(answers.keySet());
      if (missing.isEmpty()) {
        return answers.values();
      }
      if (System.nanoTime() - deadline >= 0 || !waiting.tryAcquire()) {
        throw unavailable(missing.size(), unreachable);
      }
      try {
        Thread.sleep(PAUSE.toMillis());
      } finally {
        waiting.release();
      }
    }
  }

  /** Only of the player stage: nothing tells that a copy of the ordered stage is whole. */
  private <A> Map<Integer, A> askStandbys(Question<A> question, int partition)
      throws InterruptedException {
    if (question.stage() != CommittedStores.Stage.PLAYER) {
      return Map.of();
    }
    var ofStandby = new Question.OfStandby<>(question);
    for (Owner standby : stores.standbys(question.stage(), partition)) {
      try {
        Map<Integer, A> answer =
            standby.name().equals(stores.name())
                ? local.to(ofStandby, List.of(partition))
                : peers.ask(standby, ofStandby, List.of(partition));
        if (!answer.isEmpty()) {
          return answer;
        }
      } catch (IOException goneToo) {
        // The next one may answer.
      }
    }
    return Map.of();
  }

  private Map<Owner, List<Integer>> byOwner(Question<?> question, Collection<Integer> partitions) {
    var shares = new LinkedHashMap<Owner, List<Integer>>();
    for (int partition : partitions) {
      stores
          .owner(question.stage(), partition)
          .filter(owner -> !owner.name().equals(stores.name()))
          .ifPresent(owner -> shares.computeIfAbsent(owner, o -> new ArrayList<>()).add(partition));
    }
    return shares;
  }

  private LaurelException unavailable(int missing, @Nullable Owner unreachable) {
    String why =
        unreachable == null
            ? "Partitions are being moved or restored, or their owner is busy. Try again shortly."
            : ("An owner does not answer at %s. If it has only just stopped, try again. Instances on"
                    + " different machines or in different containers need --http-host, and perhaps"
                    + " --http-advertise.")
                .formatted(unreachable.address());
    return LaurelException.unavailable(
        "%d of the %d partitions did not answer. %s".formatted(missing, stores.partitions(), why));
  }
}
