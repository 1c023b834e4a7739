package dev.laurel.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The changes made since the last {@link #keep}, so that an event which an achievement must skip
 * halfway leaves no trace. Parallel arrays, because every event comes through here.
 */
public final class Edits {
  final ByteWriter scratch = new ByteWriter(1024);

  private @Nullable Object[] subjects = new Object[48];
  private long[] words = new long[16];
  private int count;
  private boolean mayFreePages;
  private long unbookedWeight;

  Edits() {}

  /** A point to {@link #undo} back to. */
  public int mark() {
    return count;
  }

  public void undo(int mark) {
    while (count > mark) {
      count--;
      Object target = subjects[3 * count];
      Object key = subjects[3 * count + 1];
      Object old = subjects[3 * count + 2];
      if (target instanceof Table table) {
        table.restore(requireNonNull(key), old);
        if (old == null) {
          table.prune(key, false);
        }
      } else if (target instanceof Cells cells) {
        cells.restore(words[count], old);
      }
      Arrays.fill(subjects, 3 * count, 3 * count + 3, null);
    }
    unbookedWeight = 0;
  }

  /** Makes the changes final. */
  public void keep() {
    for (int i = 0; i < count; i++) {
      if (mayFreePages) {
        freePages(i);
      }
      subjects[3 * i] = null;
      subjects[3 * i + 1] = null;
      subjects[3 * i + 2] = null;
    }
    count = 0;
    mayFreePages = false;
  }

  private void freePages(int edit) {
    Object target = subjects[3 * edit];
    if (target instanceof Holder holder) {
      Values.release(subjects[3 * edit + 2]);
      holder.weigh(takeWeight());
    } else if (target instanceof Table table && words[edit] != 0) {
      table.prune(requireNonNull(subjects[3 * edit + 1]), true);
    }
  }

  void discard(Holder holder, Object value) {
    mayFreePages = true;
    add(holder, null, value, 0);
  }

  void record(Table table, Object key, @Nullable Object old, boolean mayEmptyPage) {
    mayFreePages |= mayEmptyPage;
    add(table, key, old, mayEmptyPage ? 1 : 0);
  }

  void record(Cells cells, long oldEntry, @Nullable Object oldReference) {
    add(cells, null, oldReference, oldEntry);
  }

  private void add(Object target, @Nullable Object key, @Nullable Object old, long word) {
    if (count == words.length) {
      words = Arrays.copyOf(words, count * 2);
      subjects = Arrays.copyOf(subjects, count * 6);
    }
    subjects[3 * count] = target;
    if (key != null || old != null) {
      subjects[3 * count + 1] = key;
      subjects[3 * count + 2] = old;
    }
    words[count++] = word;
  }

  /** Tables report here; the cell that they are put in knows whether they stay on the heap. */
  void weigh(long bytes) {
    unbookedWeight += bytes;
  }

  long takeWeight() {
    long taken = unbookedWeight;
    unbookedWeight = 0;
    return taken;
  }
}
