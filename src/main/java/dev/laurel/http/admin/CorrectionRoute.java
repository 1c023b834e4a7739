package dev.laurel.http.admin;

import static java.util.Objects.requireNonNullElse;

import dev.laurel.admin.Correction;
import dev.laurel.admin.correct.Ban;
import dev.laurel.admin.correct.Credits;
import dev.laurel.admin.correct.MergeAccounts;
import dev.laurel.admin.correct.Unban;
import dev.laurel.admin.correct.Unvoid;
import dev.laurel.admin.correct.VoidEvents;
import dev.laurel.engine.fold.Credit;
import dev.laurel.http.JsonRequest;
import dev.laurel.log.command.CommandLog;
import dev.laurel.log.command.Target;
import dev.laurel.log.command.WrittenFilter;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The admin route of one kind of correction.
 *
 * @param fields those of its body, beside the ones that every correction takes
 */
record CorrectionRoute(
    String name, List<String> fields, Function<JsonRequest, Correction> correction) {
  static final List<CorrectionRoute> ALL =
      List.of(
          new CorrectionRoute(
              "void",
              List.of("player", "players", "where", "types", "from", "until", "take_back"),
              order -> new VoidEvents(players(order), filter(order), order.flag("take_back"))),
          new CorrectionRoute("unvoid", List.of("command"), CorrectionRoute::unvoid),
          new CorrectionRoute(
              "ban",
              List.of("player", "players", "take_back"),
              order -> new Ban(players(order), order.flag("take_back"))),
          new CorrectionRoute(
              "unban", List.of("player", "players"), order -> new Unban(players(order))),
          new CorrectionRoute(
              "merge",
              List.of("player", "into"),
              order ->
                  new MergeAccounts(
                      List.of(new MergeAccounts.Pair(order.text("player"), order.text("into"))))),
          new CorrectionRoute(
              "credit",
              List.of(
                  "player",
                  "owner",
                  "achievement",
                  "scope",
                  "stat",
                  "amount",
                  "values",
                  "already_paid"),
              CorrectionRoute::credit));

  JsonRequest read(Context request) {
    String[] known =
        Stream.concat(fields.stream(), Stream.of("preview", "wait", "reason", "by"))
            .toArray(String[]::new);
    return JsonRequest.of(request, CommandLog.LARGEST_COMMAND, known);
  }

  private static List<String> players(JsonRequest order) {
    String one = order.optionalText("player");
    List<String> many = order.texts("players");
    if (one != null && order.has("players")) {
      throw new BadRequestResponse("Give either `player` or `players`.");
    }
    // A void that names no one is about everyone.
    if (order.has("players") && many.isEmpty()) {
      throw new BadRequestResponse("`players` is empty. Name a player, or leave it out.");
    }
    return one == null ? many : List.of(one);
  }

  private static WrittenFilter filter(JsonRequest order) {
    return new WrittenFilter(
        order.optionalText("where"),
        order.texts("types"),
        order.optionalText("from"),
        order.optionalText("until"));
  }

  private static Correction unvoid(JsonRequest order) {
    Integer command = order.optionalNumber("command", 0, Integer.MAX_VALUE);
    if (command == null) {
      throw new BadRequestResponse("`command` is missing. Give the number of the void.");
    }
    return new Unvoid(command);
  }

  private static Correction credit(JsonRequest order) {
    var target =
        new Target(
            order.optionalText("player"),
            order.text("achievement"),
            null,
            order.texts("scope"),
            order.optionalText("owner"));
    var credit =
        new Credit(
            requireNonNullElse(order.optionalText("stat"), ""),
            requireNonNullElse(order.optionalDecimal("amount"), ""),
            order.texts("values"));
    return new Credits(List.of(new Credits.Entry(target, credit)), order.flag("already_paid"));
  }
}
