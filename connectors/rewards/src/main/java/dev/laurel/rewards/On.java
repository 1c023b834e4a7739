package dev.laurel.rewards;

import static java.util.Objects.requireNonNull;

import dev.laurel.schemas.Notice;
import dev.laurel.schemas.NoticeKind;
import dev.laurel.schemas.Unlock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks the unlocks or notices of a {@link Subscription}.
 *
 * <pre>{@code
 * On.tag("rare").call(unlock -> chat.announce(unlock))
 * }</pre>
 */
public final class On<T> {
  private final Class<T> type;
  private final @Nullable String name;
  private final Predicate<T> wanted;

  private On(Class<T> type, @Nullable String name, Predicate<T> wanted) {
    this.type = type;
    this.name = name;
    this.wanted = wanted;
  }

  public static On<Unlock> everyUnlock() {
    return new On<>(Unlock.class, "unlock", unlock -> true);
  }

  public static On<Unlock> achievement(String id) {
    return new On<>(
        Unlock.class, "achievement:" + id, unlock -> id.equals(unlock.getAchievement()));
  }

  public static On<Unlock> tag(String tag) {
    return new On<>(Unlock.class, "tag:" + tag, unlock -> unlock.getTags().contains(tag));
  }

  /** The unlocks whose reward has an entry of this name. */
  public static On<Unlock> reward(String name) {
    return new On<>(Unlock.class, "reward:" + name, unlock -> unlock.getReward().containsKey(name));
  }

  public static On<Unlock> unlock(Predicate<Unlock> wanted) {
    return new On<>(Unlock.class, null, wanted);
  }

  /** These come in order with the same player's unlocks. */
  public static On<Notice> notice(NoticeKind kind) {
    return new On<>(Notice.class, "notice:" + kind.name(), notice -> notice.getKind() == kind);
  }

  /** At least once. */
  public Subscription call(Handler<T> handler) {
    requireNonNull(handler);
    return new Subscription(this, value -> handler.handle(type.cast(value)), null);
  }

  /** Exactly once, into the {@linkplain RewardConsumerBuilder#database database}. */
  public Subscription transact(JdbcHandler<T> handler) {
    requireNonNull(handler);
    return new Subscription(this, null, (value, sql) -> handler.handle(type.cast(value), sql));
  }

  boolean wants(Object value) {
    return type.isInstance(value) && wanted.test(type.cast(value));
  }

  boolean isForNotices() {
    return type == Notice.class;
  }

  /** The same in every run, which a predicate cannot be. */
  @Nullable String name() {
    return name;
  }
}
