package dev.laurel.admin;

import dev.laurel.engine.change.Change;
import dev.laurel.engine.change.LostLog;
import dev.laurel.engine.change.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What deploying a catalog would change.
 *
 * @param basedOn the number of the deploy that is in force
 * @param deployed whether that has this very catalog
 * @param refusals empty if it can be deployed
 * @param lost null if the log is whole
 */
public record Plan(
    String game,
    int basedOn,
    boolean deployed,
    List<Change> changes,
    List<Refusal> refusals,
    @Nullable LostLog lost) {

  public boolean needsBackfill() {
    return changes.stream().anyMatch(change -> change.kind().refolds());
  }
}
