package dev.laurel.cli;

import static dev.laurel.cli.SummaryText.count;

import dev.laurel.admin.Status;
import dev.laurel.output.Column;
import dev.laurel.output.Text;
import dev.laurel.topology.Instances;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game's status, as lines for people and as fields for scripts. */
final class StatusText {
  private static final int MOST_DEPLOYS = 10;

  static final List<Column<Status.Deploy>> DEPLOY =
      List.of(
          Column.of("deploy", Status.Deploy::number),
          Column.of("when", Status.Deploy::when),
          Column.of("who", Status.Deploy::who),
          Column.of("rebuild", Status.Deploy::rebuild),
          Column.detail("already_paid", Status.Deploy::alreadyPaid),
          Column.detail("files", Status.Deploy::files),
          Column.of("reason", Status.Deploy::reason));

  private static final List<Column<Instances.Member>> INSTANCE =
      List.of(
          Column.of("name", Instances.Member::name),
          Column.of("host", Instances.Member::host),
          Column.of("partitions", Instances.Member::partitions),
          Column.of("plugins", Instances.Member::plugins));

  private static final List<Column<Status.Backfill>> BACKFILL =
      List.of(
          Column.of("deploy", Status.Backfill::deploy),
          Column.of("partitions", Status.Backfill::partitions),
          Column.of("done", Status.Backfill::done),
          Column.of("total", Status.Backfill::total));

  static final List<Column<Status>> OVERVIEW =
      List.of(
          Column.of("game", Status::game),
          Column.of("deploy", status -> status.inForce().number()),
          Column.of("achievements", Status::achievements),
          Column.of("instances", status -> fields(INSTANCE, status.instances())),
          Column.of("lag", Status::lag),
          Column.of("backfills", status -> fields(BACKFILL, status.backfills())),
          Column.of(
              "imports", status -> status.imports().stream().map(Status.Import::number).toList()),
          Column.of("rejects", StatusText::rejectsByName),
          Column.of("rejects_complete", status -> status.rejects().complete()),
          Column.of(
              "lost_records", status -> status.lost() == null ? 0L : status.lost().records()));

  private StatusText() {}

  private static <T> List<Map<String, @Nullable Object>> fields(
      List<Column<T>> columns, List<T> records) {
    var all = new ArrayList<Map<String, @Nullable Object>>();
    for (T record : records) {
      var fields = new LinkedHashMap<String, @Nullable Object>();
      columns.forEach(column -> fields.put(column.name(), column.value().apply(record)));
      all.add(fields);
    }
    return all;
  }

  private static Map<String, Long> rejectsByName(Status status) {
    var counts = new LinkedHashMap<String, Long>();
    status
        .rejects()
        .byReason()
        .forEach((reason, count) -> counts.put(reason.name().toLowerCase(Locale.ROOT), count));
    return counts;
  }

  static String of(Status status) {
    var page = new StringJoiner("\n");
    page.add(
        "%s: deploy %d, %s."
            .formatted(
                status.game(),
                status.inForce().number(),
                count(status.achievements(), "achievement")));
    page.add("Lag: " + count(status.lag(), "record") + ".");
    if (status.lost() != null) {
      page.add(PlanPrinter.describe(status.lost()));
    }
    List<Status.Deploy> deploys = status.deploys();
    section(
        page,
        deploys.size() > MOST_DEPLOYS ? "Latest deploys" : "Deploys",
        deploys.stream().skip(Math.max(0, deploys.size() - MOST_DEPLOYS)).map(StatusText::line));
    section(page, "Instances", status.instances().stream().map(StatusText::line));
    section(page, "Backfills", status.backfills().stream().map(StatusText::line));
    section(
        page,
        "Unfinished imports",
        status.imports().stream()
            .map(open -> "import " + open.number() + (open.alreadyPaid() ? ", already paid" : "")));
    section(
        page,
        status.rejects().complete() ? "Rejects" : "Rejects, the newest only",
        status.rejects().byReason().entrySet().stream()
            .map(each -> "%s: %d".formatted(SummaryText.words(each.getKey()), each.getValue())));
    return page.toString();
  }

  private static void section(StringJoiner page, String title, Stream<String> lines) {
    String body = lines.map(line -> "\n  " + Text.inert(line)).collect(Collectors.joining());
    page.add(title + ":" + (body.isEmpty() ? " none." : body));
  }

  private static String line(Status.Deploy deploy) {
    return "%d  %s  %s%s%s%s"
        .formatted(
            deploy.number(),
            deploy.when().truncatedTo(ChronoUnit.SECONDS),
            deploy.who(),
            deploy.rebuild() ? ", a rebuild" : "",
            deploy.alreadyPaid() ? ", already paid" : "",
            deploy.reason().isEmpty() ? "" : ": " + deploy.reason());
  }

  private static String line(Instances.Member instance) {
    return "%s at %s: %s%s"
        .formatted(
            instance.name(),
            instance.host(),
            count(instance.partitions().size(), "partition"),
            instance.plugins().isEmpty()
                ? ""
                : "; plugins " + String.join(", ", instance.plugins()));
  }

  private static String line(Status.Backfill backfill) {
    return "deploy %d: %d%% of %s, %s still at it"
        .formatted(
            backfill.deploy(),
            100 * backfill.done() / Math.max(1, backfill.total()),
            count(backfill.total(), "record"),
            count(backfill.partitions(), "partition"));
  }
}
