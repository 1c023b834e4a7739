package dev.laurel.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table's root or one of its pages. In an inner node the values are nodes, and each key but the
 * first is the least that its node may hold.
 */
final class TableNode {
  private static final Object[] NOTHING = {};

  Object[] keys = NOTHING;
  Object[] values = NOTHING;
  int count;
  boolean leaf = true;
  boolean changed;
  boolean stored;
  long page;
  private boolean unread;

  private TableNode() {}

  static TableNode emptyLeaf() {
    return new TableNode();
  }

  /** A new root whose only child is the old one, which becomes a page. */
  static TableNode above(TableNode old, long page) {
    old.page = page;
    old.changed = true;
    var root = new TableNode();
    root.leaf = false;
    root.insertAt(0, old.keys[0], old);
    return root;
  }

  static int weight(Object key, Object value) {
    return 12 + Values.weight(key) + Values.weight(value);
  }

  /** The key's index or, if it is not there, the complement of where it would go. */
  int search(Object key) {
    return search(key, 0);
  }

  int childFor(Object key) {
    int at = search(key, 1);
    return at >= 0 ? at : ~at - 1;
  }

  private int search(Object key, int from) {
    int low = from;
    int high = count - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = Values.compare(keys[middle], key);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return ~low;
  }

  TableNode child(int index, Holder holder) {
    var child = (TableNode) values[index];
    if (child.unread) {
      byte[] stored = holder.readPage(child.page);
      child.read(new ByteReader(stored), holder);
      child.unread = false;
      holder.weigh((long) Cells.LIVE_BYTES_PER_STORED_BYTE * stored.length);
    }
    return child;
  }

  @Nullable Object set(Object key, @Nullable Object value) {
    int at = search(key);
    Object old = at < 0 ? null : values[at];
    if (value == null) {
      if (old != null) {
        removeAt(at);
      }
    } else if (old == null) {
      insertAt(~at, key, value);
    } else {
      values[at] = value;
      changed = true;
    }
    return old;
  }

  void insertAt(int at, Object key, Object value) {
    if (count == keys.length) {
      keys = Arrays.copyOf(keys, count + 2 + count / 2);
      values = Arrays.copyOf(values, keys.length);
    }
    System.arraycopy(keys, at, keys, at + 1, count - at);
    System.arraycopy(values, at, values, at + 1, count - at);
    keys[at] = key;
    values[at] = value;
    count++;
    changed = true;
  }

  void removeAt(int at) {
    System.arraycopy(keys, at + 1, keys, at, count - at - 1);
    System.arraycopy(values, at + 1, values, at, count - at - 1);
    truncate(count - 1);
  }

  /** Moves the entries from this index up to a new page. */
  TableNode splitAt(int at, long newPage) {
    var upper = new TableNode();
    upper.keys = Arrays.copyOfRange(keys, at, count);
    upper.values = Arrays.copyOfRange(values, at, count);
    upper.count = count - at;
    upper.leaf = leaf;
    upper.page = newPage;
    upper.changed = true;
    truncate(at);
    return upper;
  }

  private void truncate(int kept) {
    Arrays.fill(keys, kept, count, null);
    Arrays.fill(values, kept, count, null);
    count = kept;
    changed = true;
  }

  void write(ByteWriter out, Holder holder) {
    out.writeUnsigned(count * 2L + (leaf ? 0 : 1));
    for (int i = 0; i < count; i++) {
      ValueCodec.write(out, keys[i]);
      if (leaf) {
        ValueCodec.write(out, values[i]);
      } else {
        var child = (TableNode) values[i];
        out.writeUnsigned(child.page);
        if (child.changed) {
          var page = new ByteWriter(1024);
          child.write(page, holder);
          holder.writePage(child.page, page);
          child.stored = true;
        }
      }
    }
    changed = false;
  }

  void read(ByteReader in, Holder holder) {
    int header = in.readCount();
    count = header / 2;
    leaf = header % 2 == 0;
    // One spare, since a table is mostly read to be added to.
    keys = new Object[count + 1];
    values = new Object[count + 1];
    for (int i = 0; i < count; i++) {
      keys[i] = requireNonNull(ValueCodec.read(in, holder));
      if (leaf) {
        values[i] = requireNonNull(ValueCodec.read(in, holder));
      } else {
        var child = new TableNode();
        child.page = in.readUnsigned();
        child.unread = true;
        child.stored = true;
        values[i] = child;
      }
    }
  }
}
