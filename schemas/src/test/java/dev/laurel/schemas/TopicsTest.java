package dev.laurel.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.junit.jupiter.api.Test;

class TopicsTest {
  @Test
  void topicsAreNamedAfterTheGame() {
    var zoo = new Topics("zoo");

    assertThat(List.of(zoo.events(), zoo.commands(), zoo.unlocks(), zoo.notices(), zoo.rejects()))
        .containsExactly("zoo.events", "zoo.commands", "zoo.unlocks", "zoo.notices", "zoo.rejects");
  }

  @Test
  void onlyACommandsTopicNamesAGame() {
    assertThat(Topics.gameOf("zoo.eu.commands")).contains("zoo.eu");
    assertThat(Topics.gameOf("zoo.events")).isEmpty();
    assertThat(Topics.gameOf(".commands")).isEmpty();
  }

  @Test
  void nameThatKafkaWouldRefuseIsRefused() {
    assertThatThrownBy(() -> new Topics("my game")).hasMessageContaining("`my game`");
  }

  @Test
  void playerIsWhereTheJavaProducerPutsTheirKey() {
    for (int i = 0; i < 1000; i++) {
      String player = "señor-" + i;
      assertThat(Topics.partition(player, 12))
          .isEqualTo(BuiltInPartitioner.partitionForKey(Topics.key(player), 12));
    }
  }
}
