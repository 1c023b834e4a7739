package dev.laurel.rewards;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.Unlock;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The handlers of a consumer, which may change while it runs. */
final class Subscriptions implements Recipient {
  private final CopyOnWriteArrayList<Subscription> all = new CopyOnWriteArrayList<>();
  private final Decoder decoder;
  private final @Nullable PaidIds paid;

  Subscriptions(Decoder decoder, @Nullable PaidIds paid) {
    this.decoder = decoder;
    this.paid = paid;
  }

  void add(Subscription subscription) {
    if (subscription.jdbcHandler != null && paid == null) {
      throw new IllegalStateException(
          "A handler given to `transact` needs a database. Give the builder one with `database`.");
    }
    all.addIfAbsent(subscription);
  }

  boolean remove(Subscription subscription) {
    return all.remove(subscription);
  }

  @Override
  public int largestBatch() {
    return 1;
  }

  @Override
  public boolean wantsNotices() {
    return all.stream().anyMatch(subscription -> subscription.on.isForNotices());
  }

  @Override
  public boolean wants(Notice notice) {
    return all.isEmpty() || all.stream().anyMatch(subscription -> subscription.on.wants(notice));
  }

  @Override
  public void receive(List<Parcel> batch) throws Exception {
    List<Subscription> present = List.copyOf(all);
    if (present.isEmpty()) {
      throw new UnavailableException("No handler is subscribed.", null);
    }
    for (Parcel parcel : batch) {
      Object content = parcel.content(decoder);
      List<Subscription> wanting = present.stream().filter(one -> one.on.wants(content)).toList();
      transact(content, wanting);
      call(parcel, content, wanting);
    }
  }

  private void transact(Object content, List<Subscription> wanting) throws Exception {
    if (paid != null && wanting.stream().anyMatch(one -> one.jdbcHandler != null)) {
      String id = content instanceof Unlock unlock ? unlock.getId() : Notices.id((Notice) content);
      paid.once(id, transaction -> write(content, wanting, transaction));
    }
  }

  private static void write(Object content, List<Subscription> wanting, Connection transaction)
      throws Exception {
    for (Subscription subscription : wanting) {
      if (subscription.jdbcHandler != null) {
        subscription.jdbcHandler.handle(content, transaction);
      }
    }
  }

  /** Leaves out the handlers that succeeded in an earlier attempt. */
  private static void call(Parcel parcel, Object content, List<Subscription> wanting)
      throws Exception {
    var succeeded = new ArrayList<Subscription>();
    try {
      for (Subscription subscription : wanting) {
        if (subscription.handler != null
            && (parcel.served.isEmpty()
                || names(subscription, wanting).stream().noneMatch(parcel.served::contains))) {
          subscription.handler.handle(content);
          succeeded.add(subscription);
        }
      }
    } catch (Exception | Error failure) {
      var served = new HashSet<>(parcel.served);
      succeeded.forEach(subscription -> served.addAll(names(subscription, wanting)));
      parcel.served = Set.copyOf(served);
      throw failure;
    }
  }

  /**
   * A later run knows a handler by what it is subscribed to, but only if no other shares that. To
   * take one for another would lose a reward, whereas a repeat is what handlers are told to expect.
   */
  private static List<String> names(Subscription subscription, List<Subscription> among) {
    String name = subscription.on.name();
    return name != null && among.stream().filter(one -> name.equals(one.on.name())).count() == 1
        ? List.of(subscription.instance, name)
        : List.of(subscription.instance);
  }

  @Override
  public void close() {
    if (paid != null) {
      paid.close();
    }
  }
}
