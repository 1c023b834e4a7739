package dev.laurel.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class GameOptionTest {
  @Test
  void onlyGameNeedsNoName() {
    assertThat(GameOption.choose(null, List.of("zoo")).game()).isEqualTo("zoo");
  }

  @Test
  void oneOfSeveralMustBeNamed() {
    assertThat(GameOption.choose("zoo", List.of("mars", "zoo")).game()).isEqualTo("zoo");
    assertThatThrownBy(() -> GameOption.choose(null, List.of("mars", "zoo")))
        .hasMessageContaining("--game: mars, zoo");
  }

  @Test
  void wrongNameIsAnsweredWithTheRightOnes() {
    assertThatThrownBy(() -> GameOption.choose("zo", List.of("zoo")))
        .hasMessageContainingAll("`zo`", "It has: zoo");
  }

  @Test
  void clusterWithoutAGameSaysHowToStartOne() {
    assertThatThrownBy(() -> GameOption.choose(null, List.of())).hasMessageContaining("laurel run");
  }
}
