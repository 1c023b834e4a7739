package dev.laurel.engine.state;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map of {@link Values} that may grow without bound. A small one is stored inside its
 * holder's record. A large one is a B+ tree whose pages have keys of their own, are read when
 * needed and are written when changed, so an event costs the same whatever the size.
 *
 * <p>After changing a table that is a value in another, put it back there: that marks its page.
 */
public final class Table {
  /** A key and its value. */
  public record Entry(Object key, Object value) {}

  // The root is rewritten with the record that holds it, so it stays smaller than a page.
  private static final int ROOT_ENTRIES = 16;
  private static final int PAGE_ENTRIES = 64;

  private final Holder holder;
  private TableNode root;
  private long size;

  private Table(Holder holder, TableNode root, long size) {
    this.holder = holder;
    this.root = root;
    this.size = size;
  }

  Table(Holder holder) {
    this(holder, TableNode.emptyLeaf(), 0);
  }

  public long size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public @Nullable Object get(Object key) {
    TableNode node = root;
    while (!node.leaf) {
      node = node.child(node.childFor(key), holder);
    }
    int at = node.search(key);
    return at < 0 ? null : node.values[at];
  }

  /** Sets a key's value or, given null, removes the key. Returns the value that it had. */
  public @Nullable Object put(Object key, @Nullable Object value) {
    ValueCodec.check(key);
    ValueCodec.check(value);
    Object old = restore(key, value);
    holder.edits().record(this, key, old, value == null && !root.leaf);
    return old;
  }

  public @Nullable Object remove(Object key) {
    return put(key, null);
  }

  /** Adds to the count under a key, which goes when it comes to 0. */
  public void tally(Object key, long change) {
    long count = get(key) instanceof Long held ? held + change : change;
    put(key, count == 0 ? null : count);
  }

  public @Nullable Entry first() {
    return nearest(root, null, 1, true);
  }

  public @Nullable Entry last() {
    return nearest(root, null, -1, true);
  }

  /** The entry with this key or, failing that, the next. */
  public @Nullable Entry ceiling(Object key) {
    return nearest(root, key, 1, true);
  }

  /** The entry with this key or, failing that, the one before. */
  public @Nullable Entry floor(Object key) {
    return nearest(root, key, -1, true);
  }

  /** The entry after this key; given null, the first. */
  public @Nullable Entry after(@Nullable Object key) {
    return nearest(root, key, 1, false);
  }

  public @Nullable Entry before(Object key) {
    return nearest(root, key, -1, false);
  }

  /** Visits every entry in key order. The visitor must not change this table. */
  public void forEach(BiConsumer<Object, Object> visitor) {
    visit(root, visitor);
  }

  private void visit(TableNode node, BiConsumer<Object, Object> visitor) {
    for (int i = 0; i < node.count; i++) {
      if (node.leaf) {
        visitor.accept(node.keys[i], node.values[i]);
      } else {
        visit(node.child(i, holder), visitor);
      }
    }
  }

  private @Nullable Entry nearest(TableNode node, @Nullable Object key, int step, boolean orSame) {
    int at;
    if (key == null) {
      at = step > 0 ? 0 : node.count - 1;
    } else if (node.leaf) {
      int found = node.search(key);
      at = found >= 0 ? (orSame ? found : found + step) : (step > 0 ? ~found : ~found - 1);
    } else {
      at = node.childFor(key);
    }
    for (; at >= 0 && at < node.count; at += step) {
      Entry entry =
          node.leaf
              ? new Entry(node.keys[at], node.values[at])
              : nearest(node.child(at, holder), key, step, orSame);
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  /** A put that cannot be undone. */
  @Nullable Object restore(Object key, @Nullable Object value) {
    Object old = change(root, key, value);
    if (root.count > ROOT_ENTRIES) {
      root = TableNode.above(root, holder.newPage());
    }
    if (old == null && value != null) {
      size++;
      holder.edits().weigh(TableNode.weight(key, value));
    } else if (old != null && value == null) {
      size--;
      holder.edits().weigh(-TableNode.weight(key, old));
    }
    return old;
  }

  private @Nullable Object change(TableNode node, Object key, @Nullable Object value) {
    if (node.leaf) {
      return node.set(key, value);
    }
    int at = node.childFor(key);
    TableNode child = node.child(at, holder);
    Object old = change(child, key, value);
    node.changed |= child.changed;
    if (child.count > PAGE_ENTRIES) {
      // Keys mostly come in rising order, so a page that overflowed at its end is left full.
      boolean atEnd = Values.compare(key, child.keys[child.count - 1]) >= 0;
      TableNode upper = child.splitAt(atEnd ? PAGE_ENTRIES : PAGE_ENTRIES / 2, holder.newPage());
      node.insertAt(at + 1, upper.keys[0], upper);
    }
    return old;
  }

  /**
   * Frees the pages that removing this key left empty.
   *
   * @param evenStored false after an undo: what holds this table is then not written again, and its
   *     stored form still needs every page that it names
   */
  void prune(Object key, boolean evenStored) {
    prune(root, true, key, evenStored);
    root.leaf |= root.count == 0;
  }

  private void prune(TableNode node, boolean mayEmpty, Object key, boolean evenStored) {
    if (!node.leaf) {
      int at = node.childFor(key);
      TableNode child = node.child(at, holder);
      boolean mayGo = (evenStored || !child.stored) && (mayEmpty || node.count > 1);
      prune(child, mayGo, key, evenStored);
      if (mayGo && child.count == 0) {
        free(child);
        node.removeAt(at);
      }
      node.changed |= child.changed;
    }
  }

  private void free(TableNode page) {
    if (page.stored) {
      holder.freePage(page.page);
    }
  }

  void release() {
    release(root);
    root = TableNode.emptyLeaf();
    size = 0;
  }

  private void release(TableNode node) {
    for (int i = 0; i < node.count; i++) {
      if (node.leaf) {
        holder.edits().weigh(-TableNode.weight(node.keys[i], node.values[i]));
        Values.release(node.values[i]);
      } else {
        TableNode child = node.child(i, holder);
        release(child);
        free(child);
      }
    }
  }

  int count(int limit) {
    int count = root.leaf ? 1 : limit + 1;
    for (int i = 0; i < root.count && count <= limit; i++) {
      count += ValueCodec.count(root.keys[i], limit) + ValueCodec.count(root.values[i], limit);
    }
    return count;
  }

  void write(ByteWriter out) {
    root.write(out, holder);
    if (!root.leaf) {
      out.writeUnsigned(size);
    }
  }

  static Table read(ByteReader in, Holder holder) {
    TableNode root = TableNode.emptyLeaf();
    root.read(in, holder);
    return new Table(holder, root, root.leaf ? root.count : in.readUnsigned());
  }
}
