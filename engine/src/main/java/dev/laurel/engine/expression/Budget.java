package dev.laurel.engine.expression;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one event may cause, in steps. Work and bytes are both priced in them, by what the rules ask
 * for and never by the clock, a cache or the layout of the state, so every fold of a log agrees.
 *
 * <p>Each achievement has an account. Its first few steps are its own, so that nothing another does
 * can take an ordinary event from it. The rest come from the event's steps, of which it may have
 * half. Steps that were spent on something that is undone stay spent.
 */
public final class Budget {
  /** An event's steps in the player stage. It has as many again in the ordered stage. */
  public static final int STEPS = 4_000_000;

  /** The most of those that one achievement may take. */
  static final int MOST_FOR_ONE = STEPS / 2;

  /** The price of a short key, value or link that is stored or looked up. */
  public static final int ENTRY = 30;

  /** The price of a scope that {@code per} gives, without its name. */
  public static final int SCOPE = 100;

  /** The price of an unlock or a notice, without what it carries. */
  public static final int OUTCOME = 100;

  /** The price of a holder in a scope of an ordered achievement, without their names. */
  public static final int TARGET = 150;

  // However large the catalog, an achievement's own steps are enough to count and to unlock.
  private static final int FEWEST_OWN = 500;
  private static final int OWN_IN_ALL = 1_000_000;
  private static final int CLOSED = -1;

  /** What the prices need to know of a catalog. */
  public interface Rules {
    /** How many achievements it has. */
    int size();

    /** The price of offering one of an achievement's unlocks to the rules on unlocks. */
    long priceOfUnlockEvent(String achievement);
  }

  private final Map<Integer, Long> accounts = new HashMap<>();
  private @Nullable Rules rules;
  private long left;
  private long own;
  private int account = CLOSED;
  private boolean recurring;
  private long before;
  private long spent;
  private long limit;

  /** Turns to an event, or to one of so many equal parts of what an event has set off. */
  public void begin(long parts, Rules catalog) {
    rules = catalog;
    left = STEPS / parts;
    own = Math.max(FEWEST_OWN, OWN_IN_ALL / (parts * Math.max(1, catalog.size())));
    account = CLOSED;
    if (!accounts.isEmpty()) {
      accounts.clear();
    }
  }

  /**
   * Charges what follows to an achievement.
   *
   * @param again whether it may have many turns in this event, as a rule on unlocks has
   */
  public void open(int achievement, boolean again) {
    if (achievement == account) {
      return;
    }
    close();
    account = achievement;
    recurring = again;
    before = again ? accounts.getOrDefault(achievement, 0L) : 0;
    spent = before;
    limit = Math.max(own, Math.min(MOST_FOR_ONE, Math.max(own, before) + left));
  }

  /** What follows is charged to no one, and only each single piece of it has a limit. */
  public void close() {
    if (account != CLOSED && spent > before) {
      left -= Math.max(0, spent - Math.max(own, before));
      if (recurring) {
        accounts.put(account, spent);
      }
    }
    account = CLOSED;
  }

  /** Runs what is not the event's doing, or what only some folds do, free of charge. */
  public void exempt(Runnable work) {
    int open = account;
    account = CLOSED;
    try {
      work.run();
    } finally {
      account = open;
    }
  }

  /**
   * Charges the open account.
   *
   * @throws OverBudgetException if it has too little left, which it then loses
   */
  public void spend(long steps) {
    if (steps > available()) {
      spent = account == CLOSED ? spent : limit;
      throw new OverBudgetException();
    }
    spent += account == CLOSED ? 0 : steps;
  }

  /** Charges for a value that is kept or sent. */
  public void spendOn(@Nullable Object value) {
    if (!(value instanceof Number)) {
      spend(priceOf(value, available()));
    }
  }

  /** Charges for looking up a key, which is compared with several others. */
  public void spendOnKey(Object key) {
    spend(key instanceof String text ? ENTRY + 4L * Math.max(0, text.length() - 16) : ENTRY);
  }

  /**
   * A step for two characters, and two for an element. It stops counting once past {@code most}.
   */
  public static long priceOf(@Nullable Object value, long most) {
    if (value instanceof String text) {
      return text.length() / 2;
    }
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return 0;
    }
    if (value instanceof Map<?, ?> map) {
      return map.isEmpty() ? 0 : priceOf(map.keySet(), most) + priceOf(map.values(), most);
    }
    long price = 0;
    for (Object element : value instanceof Collection<?> many ? many : List.of()) {
      price += 2 + priceOf(element, most - price);
      if (price > most) {
        break;
      }
    }
    return price;
  }

  public long priceOfUnlockEvent(String achievement) {
    return rules == null ? 0 : rules.priceOfUnlockEvent(achievement);
  }

  public long available() {
    return account == CLOSED ? MOST_FOR_ONE : limit - spent;
  }

  /** Takes back the charges since so much was {@link #available}, for work that is done again. */
  public void restore(long available) {
    spent = account == CLOSED ? spent : limit - available;
  }

  boolean isOpen() {
    return account != CLOSED;
  }
}
