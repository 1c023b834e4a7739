package dev.laurel.engine;

import static dev.laurel.engine.Game.play;
import static dev.laurel.engine.Game.unlock;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarTest {
  private static List<String> periods(String period, String calendar, String... logins) {
    var game =
        play(
            "a: {event: login, period: %s, repeat: always}".formatted(period),
            "calendar: {" + calendar + "}");
    for (String login : logins) {
      game.ann("login " + login);
    }
    return game.unlocks().stream().map(won -> won.scope().get(0)).toList();
  }

  @Test
  void periodsAreNamedByTheirFirstDayMonthOrYear() {
    assertThat(periods("week", "", "2027-01-03", "2027-01-04"))
        .containsExactly("2026-12-28", "2027-01-04");
    assertThat(periods("week", "week_starts: sunday", "2027-01-02", "2027-01-03"))
        .containsExactly("2026-12-27", "2027-01-03");
    assertThat(periods("month", "", "2028-02-29")).containsExactly("2028-02");
    assertThat(periods("year", "", "2028-12-31")).containsExactly("2028");
  }

  @Test
  void timesBefore1970HaveTheirPeriods() {
    assertThat(periods("day", "", "1969-12-31T23:59:59Z")).containsExactly("1969-12-31");
    assertThat(periods("week", "", "1872-11-30")).containsExactly("1872-11-25");
  }

  @Test
  void dayStartsMovesEveryPeriod() {
    assertThat(
            periods("year", "day_starts: '04:00'", "2027-01-01T03:59:59Z", "2027-01-01T04:00:00Z"))
        .containsExactly("2026", "2027");
  }

  @Test
  void daysFollowTheWallClockThroughDaylightSaving() {
    assertThat(
            periods(
                "day",
                "timezone: Europe/Berlin, day_starts: '04:00'",
                "2027-03-28T01:59:59Z",
                "2027-03-28T02:00:00Z",
                "2027-10-31T02:59:59Z",
                "2027-10-31T03:00:00Z"))
        .containsExactly("2027-03-27", "2027-03-28", "2027-10-30", "2027-10-31");
  }

  @Test
  void playersOwnZoneFallsBackOnTheGames() {
    String late = "2027-01-04T20:00:00Z";
    assertThat(
            periods(
                "day",
                "timezone: Asia/Tokyo, zone: zone",
                late + " zone: america/new_york",
                late + " zone: '+03:59'",
                late + " zone: Atlantis",
                late))
        .containsExactly("2027-01-04", "2027-01-04", "2027-01-05", "2027-01-05");
  }

  @Test
  void achievementOverridesOnlyTheKeysThatItGives() {
    var game =
        play(
            "a: {event: login, period: day, repeat: each, calendar: {day_starts: '06:00'}}",
            "calendar: {timezone: '+09:00'}");
    game.ann("login 2027-01-04T20:59:00Z", "login 2027-01-04T21:00:00Z");
    assertThat(game.unlocks())
        .containsExactly(unlock("ann", "a").in("2027-01-04"), unlock("ann", "a").in("2027-01-05"));
  }

  @Test
  void unlockComesBackInTheZoneOfItsCause() {
    var game =
        play(
            "a: {event: login}\nb: {event: unlock, period: day, repeat: each}",
            "calendar: {zone: zone}");
    assertThat(game.ann("login 2027-01-04T20:00:00Z zone: Asia/Tokyo").unlocks())
        .contains(unlock("ann", "b").in("2027-01-05"));
  }

  @Test
  void seasonIncludesFromAndExcludesUntilInTheGamesZone() {
    var game =
        play(
            "a: {event: kill, repeat: always, from: 2027-01-05, until: 2027-01-06}",
            "calendar: {timezone: '+01:00'}");
    game.ann("kill 82799999ms", "kill 23h", "kill 169199999ms", "kill 47h");
    assertThat(game.causes()).containsExactly("e2", "e3");
  }

  private static List<String> drawn(String rotation, String more, String player, String day) {
    var quests = new StringBuilder();
    for (String id : List.of("a", "b", "c", "d", "e")) {
      quests.append(
          "%s: {event: kill, period: day, repeat: each, rotation: daily%s}\n"
              .formatted(id, id.equals("a") ? more : ""));
    }
    var game = play(quests.toString(), "rotations: {daily: {" + rotation + "}}");
    return game.send(player, "kill", day).unlocks().stream().map(Game.Won::achievement).toList();
  }

  private static List<String> lowestTwo(String prefix, String... ids) throws Exception {
    var byHash = new TreeMap<String, String>();
    for (String id : ids) {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest((prefix + id).getBytes(UTF_8));
      byHash.put(HexFormat.of().formatHex(hash), id);
    }
    return byHash.values().stream().limit(2).sorted().toList();
  }

  @ParameterizedTest
  @CsvSource({"ann, 2027-01-04", "ann, 2027-01-05", "bob, 2027-01-04", "zoë, 2027-01-06"})
  void rotationDrawsTheLowestHashesOfThoseInSeason(String player, String day) throws Exception {
    String own = "daily|" + day + "|" + player + "|";
    assertThat(drawn("pick: 2", "", player, day))
        .isEqualTo(lowestTwo(own, "a", "b", "c", "d", "e"));
    assertThat(drawn("pick: 2", ", from: 2027-02-01", player, day))
        .isEqualTo(lowestTwo(own, "b", "c", "d", "e"));
    assertThat(drawn("pick: 2, same: true", "", player, day))
        .isEqualTo(lowestTwo("daily|" + day + "||", "a", "b", "c", "d", "e"));
  }
}
