package dev.laurel.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.log.send.Import;
import dev.laurel.log.wire.ContributionsTopic;
import dev.laurel.log.wire.InternalNames;
import dev.laurel.schemas.wire.EraseHeader;
import dev.laurel.topology.store.ChangelogMarker;
import dev.laurel.topology.store.LocalState;
import dev.laurel.topology.task.DrivenTask;
import dev.laurel.topology.task.Settlement;
import dev.laurel.topology.task.TaskProgress;
import dev.laurel.topology.task.Zoo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.streams.TopologyDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running game's state lies under these, so a later build that changed one would not find it. */
class StoredNamesTest {
  private static List<String> golden(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/golden", name));
  }

  @Test
  void namesAreTheGoldenOnes(@TempDir Path folder) throws IOException {
    String group = InternalNames.group("zoo");
    var names = new ArrayList<>(List.of("group " + group));
    try (var task = new DrivenTask(Zoo.catalog())) {
      task.topology.describe().subtopologies().forEach(part -> names.addAll(names(part)));
    }
    names.add("contributions key " + HexFormat.of().formatHex(ContributionsTopic.key(7)));
    for (Header header : List.of(Import.origin(3), EraseHeader.after(5))) {
      names.add("header " + header.key() + " " + new String(header.value(), UTF_8));
    }
    // A new folder asks no witness.
    LocalState state = LocalState.open(folder, group, "c0de", null);
    state.setInDoubt(true);
    state.note(new ChangelogMarker.Sighting(2, 99));
    try (Stream<Path> files = Files.list(folder)) {
      files.forEach(file -> names.add("folder " + file.getFileName()));
    }
    for (String file : List.of("origin", "sighting")) {
      names.add(file + " " + Files.readString(folder.resolve(group + "." + file)));
    }

    assertThat(names).containsAll(golden("names-v1.txt"));
  }

  private static List<String> names(TopologyDescription.Subtopology part) {
    var names = new ArrayList<String>();
    for (TopologyDescription.Node node : part.nodes()) {
      if (node instanceof TopologyDescription.Source source) {
        source.topicSet().forEach(topic -> names.add("task " + part.id() + " reads " + topic));
      } else if (node instanceof TopologyDescription.Processor stage) {
        stage.stores().forEach(store -> names.add("task " + part.id() + " stores " + store));
      }
    }
    return names;
  }

  @Test
  void goldenNotesOfCommittedOffsetsAreRead() throws IOException {
    List<String> notes = golden("offset-notes-v1.txt");

    assertThat(TaskProgress.in(new OffsetAndMetadata(0, notes.get(0))))
        .contains(new TaskProgress(3, 1, 40, true));
    assertThat(Settlement.in(new OffsetAndMetadata(0, notes.get(1))))
        .contains(new Settlement(1_700_000_000_000L, 2));
  }
}
