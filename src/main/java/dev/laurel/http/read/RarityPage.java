package dev.laurel.http.read;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tiers of some achievements, in catalog order.
 *
 * @param players those who have had an event or an unlock
 */
public record RarityPage(String game, long players, List<Row> tiers, @Nullable String next) {
  /** One tier. */
  public record Row(String achievement, int tier, String name, long holders, BigDecimal percent) {}
}
