package dev.laurel.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonEventsTest {
  private static final String ENVELOPE =
      "'id': 'e1', 'player': 'ann', 'type': 'kill', 'time': '1970-01-01T00:00:01Z'";

  private JsonEvents events = new JsonEvents();

  @Test
  void everyKeyBesideTheEnvelopeIsAnAttribute() {
    assertThat(
            with(
                "'gun': 'bow', 'hp': 3, 'km': 2.5, 'crit': true, 'tags': ['a', 1, null], 'no': null"))
        .isEqualTo(
            new Event(
                "e1",
                "ann",
                "kill",
                1000,
                Attributes.of(
                    Map.of(
                        "gun",
                        "bow",
                        "hp",
                        3L,
                        "km",
                        2.5,
                        "crit",
                        true,
                        "tags",
                        List.of("a", 1L)))));
  }

  @Test
  void nestedObjectsGetDottedNames() {
    assertThat(
            with("'attributes': {'id': 7, 'at': {'x': 1}}, 'gun': {'ammo': {'left': 2}}")
                .attributes()
                .toMap())
        .isEqualTo(Map.of("id", 7L, "at.x", 1L, "gun.ammo.left", 2L));
  }

  @Test
  void whatIsNestedInAListIsKeptAsItsText() {
    assertThat(with("'loot': [{'gem': 1}, [2]]").attributes().get("loot"))
        .isEqualTo(List.of("{\"gem\":1}", "[2]"));
  }

  @Test
  void notANumberIsAValueForAdmissionToReport() {
    assertThat(with("'hp': NaN").attributes().get("hp")).isEqualTo(Double.NaN);
  }

  @ParameterizedTest
  @CsvSource({"7, 7", "7.0, 7", "-3, -3", "76561198012345678901234, 76561198012345678901234"})
  void aNumberGivenForAPlayerIsItsDigits(String number, String player) {
    assertThat(with("'player': " + number).player()).isEqualTo(player);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'player': 'a', 'type': 't', 'time': 1e9}               | no `id`
          {'id': 1, 'Player': 'a', 'type': 't', 'time': 1e9}      | unlike `Player`
          {'events': [{'id': 1}]}                                 | `events` is a list of events
          {'id': 1, 'player': '', 'type': 't', 'time': 1e9}       | `player` is empty
          {'id': 1, 'player': ['a'], 'type': 't', 'time': 1e9}    | must be text
          {'id': 1, 'player': '\\ud800', 'type': 't', 'time': 1e9} | surrogate
          {'id': 1, 'player': 'a', 'type': null, 'time': 1e9}     | no `type`
          {'id': 1, 'player': 'a', 'type': 't', 'time': true}     | is not a time
          """)
  void aBrokenEnvelopeSaysWhatIsWrong(String json, String detail) {
    assertThat(problem(json).reason()).isEqualTo(Reason.BROKEN_ENVELOPE);
    assertThat(problem(json).detail()).contains(detail);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "[1]", "7", "{'id': 'cu", "{'id': [", "{'id' 1}", "{" + ENVELOPE + "} {}"})
  void anUnreadableRecordLeavesNothingForTheNext(String json) {
    assertThat(problem(json).reason()).isEqualTo(Reason.UNREADABLE);
    assertThat(with("'hp': 3").attributes().toMap()).isEqualTo(Map.of("hp", 3L));
  }

  @Test
  void aLayoutFindsTheEnvelopeElsewhere() {
    var times = new Times(GameClock.UTC, EpochUnit.S, null);
    events =
        new JsonEvents(new Layout("id", "user.id", "type", "at", "catch", Set.of("NA"), times));

    assertThat(read("{'user': {'id': 7}, 'at': 2, 'type': 'fire', 'ball': 'NA'}"))
        .isEqualTo(
            new Event(
                EventDraft.NO_ID,
                "7",
                "catch",
                2000,
                Attributes.of(Map.of("user.id", 7L, "at", 2L, "type", "fire"))));
  }

  @Test
  void aDamagedRecordIsReadTheSameWhateverCameBefore() {
    var random = new Random(1);
    byte[] whole = bytes("{" + ENVELOPE + ", 'a': {'b': [1, 2.5, 'ü', {'c': null}]}, 'd': true}");
    for (int i = 0; i < 5000; i++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] =
          random.nextBoolean() ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
      int length = random.nextInt(4) == 0 ? random.nextInt(whole.length) : whole.length;

      assertThat(outcome(events, damaged, length))
          .isEqualTo(outcome(new JsonEvents(), damaged, length));
    }
  }

  private static Object outcome(JsonEvents reader, byte[] json, int length) {
    try {
      return reader.read(json, 0, length);
    } catch (BadEventException bad) {
      return bad.problem();
    }
  }

  private Event with(String fields) {
    return read("{" + ENVELOPE + ", " + fields + "}");
  }

  private Event read(String json) {
    byte[] bytes = bytes(json);
    return events.read(bytes, 0, bytes.length);
  }

  private Problem problem(String json) {
    return catchThrowableOfType(BadEventException.class, () -> read(json)).problem();
  }

  private static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }
}
