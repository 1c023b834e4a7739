package dev.laurel.engine.change;

import dev.laurel.engine.LaurelException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why a catalog cannot be deployed, and what to do instead. Both are whole sentences.
 *
 * @param achievement null if it is about the catalog as a whole
 */
public record Refusal(@Nullable String achievement, String reason, String wayOut) {
  /** The failure that reports them, one to a line. */
  public static LaurelException of(List<Refusal> refusals) {
    return LaurelException.refused(
        refusals.stream().map(refusal -> "Refused: " + refusal).collect(Collectors.joining("\n")));
  }

  @Override
  public String toString() {
    return reason + " " + wayOut;
  }
}
