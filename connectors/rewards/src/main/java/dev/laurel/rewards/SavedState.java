package dev.laurel.rewards;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One partition of a state topic, as far as it has been read. */
final class SavedState {
  private final Map<Entry.Key, Entry> entries = new HashMap<>();

  void accept(ConsumerRecord<byte[], byte[]> record) {
    Entry.Key key = EntryFormat.key(record.key());
    if (record.value() == null) {
      entries.remove(key);
    } else {
      entries.put(key, EntryFormat.value(key, record.value()));
    }
  }

  Entry.@Nullable Bookmark bookmark() {
    return all(Entry.Bookmark.class).stream().findAny().orElse(null);
  }

  /** In order of their numbers. */
  <T extends Entry> List<T> all(Class<T> type) {
    var found = new ArrayList<T>();
    for (Entry entry : entries.values()) {
      if (type.isInstance(entry)) {
        found.add(type.cast(entry));
      }
    }
    found.sort(Comparator.comparingLong(entry -> entry.key().number()));
    return found;
  }
}
