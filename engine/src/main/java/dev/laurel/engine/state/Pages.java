package dev.laurel.engine.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A holder's bytes that have keys of their own in the store, by number. They are read when asked
 * for and written with the holder. One that is made and freed between two saves is never written.
 */
public final class Pages {
  private static final int OVERHEAD = 104;

  private static final class Page {
    final long number;
    // Null once freed.
    byte @Nullable [] bytes;
    long recordedIn;
    boolean changed;
    boolean stored;
    boolean worthKeeping;

    Page(long number) {
      this.number = number;
    }
  }

  private final Holder holder;
  private final Map<Long, Page> live = new HashMap<>(2);
  private final List<Page> changed = new ArrayList<>(0);

  Pages(Holder holder) {
    this.holder = holder;
  }

  /** A page that is likely to be asked for again, and so stays on the heap with its holder. */
  public byte[] get(long number) {
    Page page = live.get(number);
    if (page == null) {
      page = open(number, true);
      set(page, holder.readPage(number));
    }
    page.worthKeeping = true;
    return bytes(page);
  }

  /** Reads a page without keeping it on the heap. */
  public byte[] glance(long number) {
    Page page = live.get(number);
    return page == null ? holder.readPage(number) : bytes(page);
  }

  private static byte[] bytes(Page page) {
    if (page.bytes == null) {
      throw new IllegalStateException("A table was used after it was discarded.");
    }
    return page.bytes;
  }

  /** Returns the new page's number. */
  public long add(byte[] bytes) {
    Page page = open(holder.newPage(), false);
    change(page, bytes);
    return page.number;
  }

  public void put(long number, byte[] bytes) {
    change(find(number), bytes);
  }

  public void free(long number) {
    change(find(number), null);
  }

  private Page find(long number) {
    Page page = live.get(number);
    return page != null ? page : open(number, true);
  }

  private Page open(long number, boolean stored) {
    var page = new Page(number);
    page.stored = stored;
    live.put(number, page);
    holder.weigh(OVERHEAD);
    return page;
  }

  private void change(Page page, byte @Nullable [] bytes) {
    // An undo needs only the page as it was at the last mark, however often it changed since.
    if (page.recordedIn != holder.edits().stretch()) {
      page.recordedIn = holder.edits().stretch();
      holder.edits().record(this, page.number, page.bytes);
    }
    set(page, bytes);
    if (!page.changed) {
      page.changed = true;
      changed.add(page);
    }
  }

  /** Undoes a change. Null bytes mean that the page was new, or had not been read. */
  void restore(long number, byte @Nullable [] bytes) {
    Page page = find(number);
    set(page, bytes == null && page.stored ? holder.readPage(number) : bytes);
  }

  private void set(Page page, byte @Nullable [] bytes) {
    holder.weigh(
        (bytes == null ? 0L : bytes.length) - (page.bytes == null ? 0 : page.bytes.length));
    page.bytes = bytes;
  }

  void save() {
    for (Page page : changed) {
      if (page.bytes != null || page.stored) {
        holder.writePage(page.number, page.bytes);
      }
      page.changed = false;
      page.stored = true;
      if (page.bytes == null || !page.worthKeeping) {
        set(page, null);
        live.remove(page.number);
        holder.weigh(-OVERHEAD);
      }
    }
    changed.clear();
  }
}
