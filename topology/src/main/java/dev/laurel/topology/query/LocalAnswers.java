package dev.laurel.topology.query;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Answers for the partitions that this instance holds. */
public final class LocalAnswers {
  // Reading a rank takes all its rows into the heap, which the folding needs more.
  private static final int MOST_RANK_READERS = 2;

  private final CommittedStores stores;
  private final KnownTrophies trophies = new KnownTrophies();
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
    if (!question.walksRanks()) {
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

  private <A> Map<Integer, A> read(Question<A> question, Collection<Integer> partitions)
      throws InterruptedException {
    var answers = new HashMap<Integer, A>();
    for (int number : partitions) {
      Function<SavedPartition, A> reader =
          state ->
              question.answer(new AskedPartition(state, number, stores.partitions(), trophies));
      read(question, number, reader).ifPresent(answer -> answers.put(number, answer));
    }
    return answers;
  }

  private <A> Optional<A> read(Question<A> question, int number, Function<SavedPartition, A> reader)
      throws InterruptedException {
    if (question instanceof Question.OfStandby) {
      return stores.readCopy(number, reader);
    }
    return question.walksRanks()
        ? stores.readAtLength(question.stage(), number, reader)
        : stores.readBriefly(question.stage(), number, question.player(), reader);
  }
}
