package dev.laurel.topology.setup;

import dev.laurel.engine.LaurelException;
import dev.laurel.log.command.KnownCommands;
import dev.laurel.log.kafka.LogReader;
import dev.laurel.log.wire.BackfillStop;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.log.wire.Pointer;
import dev.laurel.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Checks the topics that an instance finds against the {@link Provenance} that the game has. */
public record ProvenanceAgreement(Map<String, Object> cluster, Topics topics, TopicSetup setup) {
  /** Nothing before the game's first start is through. */
  public Optional<Provenance> stored() {
    var all = new ArrayList<Provenance>();
    if (setup.exists(topics.commands())) {
      try (var notes = Provenance.notes(cluster, topics)) {
        notes.read(all::add);
      }
    }
    return all.stream().reduce((earlier, later) -> later);
  }

  /** Notes the topics as they are now. Instances that start at once all note the same. */
  public Provenance store(int recoveredTo, List<BackfillStop> stops) {
    Provenance provenance = Provenance.of(setup, recoveredTo, stops);
    try (var notes = Provenance.notes(cluster, topics)) {
      notes.append(provenance);
    }
    return provenance;
  }

  /** Throws if the game that looks new is one that has lost its commands. */
  public void requireNewGame(KnownCommands commands) {
    String changelog = InternalNames.changelog(topics, InternalNames.PLAYERS);
    boolean hasState =
        setup.exists(changelog)
            && setup.offsets(changelog, OffsetSpec.latest()).stream().anyMatch(e -> e.offset() > 0);
    // The commands last, since another instance may have begun the game meanwhile.
    if ((hasState || beginsWithAPointer()) && commands.refresh().isEmpty()) {
      throw LaurelException.failed(
          ("%s holds an earlier game, but %s has lost its commands. Restore that topic too, or for"
                  + " a new game delete the others.")
              .formatted(hasState ? changelog : topics.events(), topics.commands()));
    }
  }

  private boolean beginsWithAPointer() {
    var first = setup.offsets(topics.events(), OffsetSpec.forTimestamp(0)).get(0);
    if (first.offset() < 0) {
      return false;
    }
    var values = new ArrayList<byte[]>();
    try (var log = new LogReader(cluster, topics.events())) {
      log.readBetween(0, first.offset(), first.offset() + 1, record -> values.add(record.value()));
    }
    return values.stream().anyMatch(Pointer::resembles);
  }
}
