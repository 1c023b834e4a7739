package dev.laurel.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.formats.input.Input;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonFilesTest {
  static String event(Object id) {
    return "{\"id\": \"%s\", \"player\": \"ann\", \"type\": \"race\", \"time\": \"2026-01-01\", \"note\": {\"say\": [\"}]\\\"{,\\\\\"]}}"
        .formatted(id);
  }

  private static String indented(Object id) {
    return event(id).replace("{\"", "{\n  \"").replace(", \"", ",\n  \"");
  }

  static Stream<String> savedOtherWays() {
    return Stream.of(
        event(1) + "\n" + event(2),
        "\uFEFF\r\n" + event(1) + " \r\n\r\n" + event(2) + "\r\n",
        event(1) + ",\n" + event(2) + ",\n",
        "[" + event(1) + "," + event(2) + "]",
        "# Races, March\n" + event(1) + "\n// {April}\n" + event(2).replace("]}}", "],},}"),
        "// Races, \"March\n[\n" + indented(1) + ",\n  // [April]\n" + indented(2) + "]",
        "[\n" + indented(1) + ",\n" + indented(2) + ",\n]\n",
        "[" + event(1) + "]\n[]\n[" + event(2) + "]\n",
        indented(1) + "\n" + indented(2) + "\n");
  }

  @ParameterizedTest
  @MethodSource("savedOtherWays")
  void jsonGivesTheSameEventsHoweverItIsLaidOutAndArrives(String text) {
    var random = new Random(1);
    var trickle =
        new ByteArrayInputStream(text.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, 1 + random.nextInt(3)));
          }
        };

    for (Reading json :
        List.of(Reading.ofStream(text), Reading.of(Reading.RULES, Input.of("in", trickle)))) {
      assertThat(json.problems()).isEmpty();
      assertThat(json.ids()).containsExactly("1", "2");
      assertThat(json.values("note.say")).containsOnly(List.of("}]\"{,\\"));
    }
  }

  @Test
  void aBadLineSpoilsOnlyItself() {
    Reading json =
        Reading.ofStream(
            String.join(
                "\n", "{\"id\": \"cu", event(2), "", "oops", "x".repeat(3 << 20), event(6)));

    assertThat(json.ids()).containsExactly("2", "6");
    assertThat(json.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).startsWith("1: ").contains("cut off"),
            problem -> assertThat(problem).startsWith("4: It is not valid JSON"),
            problem -> assertThat(problem).startsWith("5: It is larger than 1 MiB"));
  }

  @Test
  void aBadElementOfAnArraySpoilsOnlyItself() {
    Reading json =
        Reading.ofStream(
            String.join(
                ",\n",
                "[" + event(1),
                "{\"id\": \"cu",
                event(3),
                "7",
                "{\"id\": 5",
                event(6),
                event("x".repeat(3 << 20)),
                event(8) + "]"));

    assertThat(json.ids()).containsExactly("1", "3", "6", "8");
    assertThat(json.problems())
        .extracting(problem -> problem.charAt(0))
        .containsExactly('2', '4', '5', '7');
  }

  @Test
  void anArrayThatNeverClosesIsReported() {
    Reading json = Reading.ofStream("[" + event(1) + ",\n");

    assertThat(json.ids()).containsExactly("1");
    assertThat(json.problems()).singleElement().asString().contains("cut off");
  }

  @Test
  void rowsKeepTheirOrderAndLinesAcrossChunks() {
    List<String> ids = IntStream.rangeClosed(1, 20_000).mapToObj(String::valueOf).toList();
    Stream.of(joining("\r\n"), joining(",\n", "[", "]"))
        .map(layout -> Reading.ofStream(ids.stream().map(JsonFilesTest::event).collect(layout)))
        .forEach(
            json -> {
              assertThat(json.ids()).isEqualTo(ids);
              assertThat(json.rows().stream().map(row -> String.valueOf(row.line())).toList())
                  .isEqualTo(ids);
            });
  }

  @Test
  void lineThatIsNotUtf8IsRejectedAndTheRestCount() {
    String lines = event(1).replace("ann", "Zoë") + "\n" + event(2);

    Reading latin = Reading.ofStream(lines.getBytes(ISO_8859_1), Reading.RULES);

    assertThat(latin.problems()).singleElement().asString().startsWith("1: It is not UTF-8");
    assertThat(latin.events()).hasSize(1);
  }
}
