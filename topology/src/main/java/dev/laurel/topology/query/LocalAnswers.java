package dev.laurel.topology.query;

import dev.laurel.topology.CommittedStores;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Answers for the partitions that this instance holds. */
public final class LocalAnswers {
  // Reading a rank takes all its rows into the heap, which the folding needs more.
  private static final int MOST_RANK_READERS = 2;
  private static final int TRIES = 3;

  private final CommittedStores stores;
  private final Semaphore rankReaders = new Semaphore(MOST_RANK_READERS, true);

  public LocalAnswers(CommittedStores stores) {
    this.stores = stores;
  }

  /** This instance's name in the group. */
  public String name() {
    return stores.name();
  }

  /** By partition. One that cannot be read here and now is left out. */
  public <A> Map<Integer, A> to(Question<A> question, Collection<Integer> partitions)
      throws InterruptedException {
    if (!(question instanceof Question.ReadScopes)) {
      return read(question, partitions);
    }
    if (!rankReaders.tryAcquire(1, TimeUnit.SECONDS)) {
      return Map.of();
    }
    try {
      return read(question, partitions);
    } finally {
      rankReaders.release();
    }
  }

  private <A> Map<Integer, A> read(Question<A> question, Collection<Integer> partitions) {
    var answers = new HashMap<Integer, A>();
    for (int number : partitions) {
      for (int tried = 0; tried < TRIES && !answers.containsKey(number); tried++) {
        stores
            .read(
                question.stage(),
                number,
                store ->
                    question.answer(
                        new Question.Partition(
                            stores.catalog(), store, number, stores.partitions())))
            .ifPresent(answer -> answers.put(number, answer));
      }
    }
    return answers;
  }
}
