package dev.laurel.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class SteadyStoreTest {
  private static final int TABLE = 1;
  private static final int GENERATION = 2;

  @Test
  void plainReaderThatASaveOvertakesMixesTheTwo() {
    assertThat(generations(new Overtaking(3, ""))).containsExactlyInAnyOrder(1L, 2L);
  }

  @Test
  void steadyReaderSeesOneSaveOrIsToldToTryAgain() {
    assertThat(outcomes(""))
        .containsExactlyInAnyOrder(
            Optional.of(Set.of(1L)), Optional.of(Set.of(2L)), Optional.empty());
  }

  @Test
  void soDoesOneOfARecordThatIsSplit() {
    assertThat(outcomes("x".repeat(Store.LARGEST_VALUE)))
        .contains(Optional.empty())
        .isSubsetOf(Optional.of(Set.of(1L)), Optional.of(Set.of(2L)), Optional.empty());
  }

  private static Set<Optional<Set<Object>>> outcomes(String padding) {
    var outcomes = new HashSet<Optional<Set<Object>>>();
    for (int reads = 0; reads < 8; reads++) {
      outcomes.add(SteadyStore.read(new Overtaking(reads, padding), SteadyStoreTest::generations));
    }
    return outcomes;
  }

  private static Set<Object> generations(Store store) {
    Holder rank = new Holders<>(store, 'O', Holder::new).get("rank");
    var found = new HashSet<Object>(Set.of(rank.cells().getLong(GENERATION)));
    rank.table(TABLE).forEach((row, generation) -> found.add(generation));
    return found;
  }

  /** Holds a first save, and takes a second after so many reads. */
  private static final class Overtaking implements Store {
    private final MemoryStore saved = new MemoryStore();
    private final Holders<Holder> writer = new Holders<>(saved, 'O', Holder::new);
    private final String padding;
    private int readsLeft;

    Overtaking(int reads, String padding) {
      this.readsLeft = reads;
      this.padding = padding;
      save(1);
    }

    private void save(long generation) {
      Holder rank = writer.get("rank");
      writer.changed(rank);
      rank.cells().put(GENERATION, generation);
      rank.cells().put(GENERATION + 1, padding);
      for (long row = 0; row < 20_000; row++) {
        rank.put(TABLE, row, generation);
      }
      writer.edits().keep();
      writer.save();
    }

    private void beforeRead() {
      if (readsLeft-- == 0) {
        save(2);
      }
    }

    @Override
    public byte[] get(byte[] key) {
      beforeRead();
      return saved.get(key);
    }

    @Override
    public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
      beforeRead();
      var instant = new ArrayList<Map.Entry<byte[], byte[]>>();
      saved.scan(prefix, (key, value) -> instant.add(Map.entry(key, value)));
      instant.forEach(entry -> visitor.accept(entry.getKey(), entry.getValue()));
    }

    @Override
    public void put(byte[] key, byte[] value) {
      throw new AssertionError("A reader wrote.");
    }

    @Override
    public void delete(byte[] key) {
      throw new AssertionError("A reader deleted.");
    }
  }
}
