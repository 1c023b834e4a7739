package dev.laurel.cli.connect;

import static java.util.stream.Collectors.groupingBy;

import dev.laurel.cli.options.ClusterOptions;
import dev.laurel.cli.options.GameOption;
import dev.laurel.cli.terminal.ExitCode;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.cli.terminal.FormatOption;
import dev.laurel.cli.terminal.Subcommand;
import dev.laurel.output.OutputColumn;
import dev.laurel.output.Printer;
import dev.laurel.rewards.Parked;
import dev.laurel.rewards.Parking;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code laurel connect parked}. */
@Command(
    name = "parked",
    description = {
      "List the unlocks that kept failing, or send them again.",
      "It works for the ledger, webhooks and your own reward consumers, running or not."
    },
    footer = {
      "  laurel connect parked",
      "  laurel connect parked --resend",
      "  laurel connect parked --group inventory --skip ID"
    })
final class ParkedCommand extends Subcommand {
  private static final List<OutputColumn<Parked>> COLUMNS =
      List.of(
          OutputColumn.of("group", Parked::group),
          OutputColumn.of("player", Parked::player),
          OutputColumn.of("achievement", ParkedCommand::achievement),
          OutputColumn.of("id", Parked::id),
          OutputColumn.detail(
              "notice", (Parked one) -> one.notice() == null ? null : one.notice().getKind()),
          OutputColumn.detail("partition", Parked::partition),
          OutputColumn.detail("offset", Parked::offset),
          OutputColumn.of("since", Parked::since),
          OutputColumn.of("attempts", Parked::attempts),
          OutputColumn.of("waiting", Parked::waiting),
          OutputColumn.of("reason", Parked::reason));

  @Option(names = "--group", paramLabel = "NAME", description = "Only this consumer group's.")
  private @Nullable String group;

  @Option(names = "--player", paramLabel = "ID", description = "Only this player's.")
  private @Nullable String player;

  @Option(names = "--resend", description = "Have them tried again now.")
  private boolean resend;

  // By its id, or a repeat would skip whatever the player has parked next.
  @Option(
      names = "--skip",
      paramLabel = "ID",
      description = "Give up on the one with this id, unpaid, so that its player can go on.")
  private @Nullable String skip;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private GameOption gameOption = new GameOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (skip != null && (resend || group == null)) {
      throw Failure.usage(
          "--skip leaves one unlock unpaid for good. Give --group, and no --resend.");
    }
    Map<String, Object> cluster = clusterOptions.connect();
    String game = gameOption.find(cluster).game();
    Function<String, Parking> parking = name -> Parking.of(game, name, cluster);
    List<Parked> parked =
        groups(Parking.groups(game, cluster)).stream()
            .flatMap(name -> parking.apply(name).list().stream())
            .filter(one -> player == null || player.equals(one.player()))
            .filter(one -> skip == null || skip.equals(one.id()))
            .toList();
    try (Printer<Parked> printer = format.printer(terminal, COLUMNS)) {
      parked.forEach(printer::print);
    }
    if (parked.isEmpty()) {
      terminal.say(
          "Nothing is parked"
              + (skip == null ? "" : " with the id " + skip)
              + (player == null ? "." : " for " + player + "."));
      return skip != null ? ExitCode.FAILED : ExitCode.FINE;
    }
    if (skip != null) {
      parking.apply(parked.get(0).group()).skip(parked.get(0));
      terminal.say("The group's consumer will skip it, now or when it next runs.");
    } else if (resend) {
      parked.stream()
          .collect(groupingBy(Parked::group))
          .forEach((name, own) -> parking.apply(name).resend(own));
      terminal.say(
          "%,d will be sent again, now or when the group's consumer next runs."
              .formatted(parked.size()));
    }
    return ExitCode.FINE;
  }

  private List<String> groups(List<String> all) {
    if (group != null && !all.contains(group)) {
      throw Failure.usage(
          "The game has no reward group `%s`. It has: %s."
              .formatted(group, all.isEmpty() ? "none" : String.join(", ", all)));
    }
    return group == null ? all : List.of(group);
  }

  private static @Nullable String achievement(Parked one) {
    if (one.unlock() != null) {
      return one.unlock().getAchievement();
    }
    if (one.reversal() != null && one.reversal().getUnlock() != null) {
      return one.reversal().getUnlock().getAchievement();
    }
    return one.notice() == null ? null : one.notice().getAchievement();
  }
}
