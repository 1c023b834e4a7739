package dev.laurel.benchmarks;

import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.EventSender;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** First players' pages, then their streams, each while events flow. */
@Command(name = "api", description = "Times players' pages and toasts over HTTP while events flow.")
final class Api implements Callable<Integer> {
  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();
  @Mixin private final SeedOption seed = new SeedOption();

  @Option(names = "--rate", description = "Events a second (default: ${DEFAULT-VALUE}).")
  private int rate = 10_000;

  @Option(names = "--pages", description = "Pages a second, or 0 (default: ${DEFAULT-VALUE}).")
  private int pages = 3_000;

  @Option(names = "--streams", description = "Open streams, or 0 (default: ${DEFAULT-VALUE}).")
  private int streams = 5_000;

  @Option(names = "--warm-up", description = "Seconds not timed (default: ${DEFAULT-VALUE}).")
  private int warmUp = 60;

  @Option(names = "--seconds", description = "Seconds timed of each (default: ${DEFAULT-VALUE}).")
  private int seconds = 30;

  @Override
  public Integer call() throws Exception {
    if (rate < 1 || seconds < 1 || warmUp < 0 || pages < 0 || streams < 0) {
      throw new BenchmarkException(
          "Give a --rate and --seconds of 1 or more, and nothing below 0.");
    }
    var workload = new Workload(Workload.Kind.MAIN, seed.get(), 0, Workload.Kind.MAIN.players);
    figures.add("eventsPerSecond", "Events a second", rate);
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP))) {
      Child laurel = rig.start(Contender.LAUREL, workload);
      int port = Integer.parseInt(laurel.awaitReady().replaceFirst(".*:", ""));
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
      try (EventSender sender = rig.sender(workload, Duration.ofMillis(5));
          var flow = new Flow(workload.log(), rate, sender, event -> false)) {
        if (pages > 0) {
          timePages(workload, address, laurel);
        }
        if (streams > 0) {
          timeToasts(address, flow);
        }
      }
    }
    figures.print();
    return 0;
  }

  /** Players look as often as they play, so most pages are those of the fullest accounts. */
  private void timePages(Workload workload, InetSocketAddress address, Child laurel)
      throws IOException, InterruptedException {
    Events log = new Workload(workload.kind(), seed.get() + 1, 0, workload.players()).log();
    List<String> players = Stream.generate(() -> log.next().player()).limit(200_000).toList();
    System.err.printf("Reading pages for %d s...%n", warmUp + seconds);
    // Half, to leave the compilers a share of the machine.
    PageReaders.run(address, players, pages / 2, warmUp);
    Duration cpu = laurel.cpu();
    PageReaders.Timing timing = PageReaders.run(address, players, pages, seconds);
    double count = (double) timing.micros().getTotalCount();
    figures.add("pages.perSecond", "Pages a second", count / timing.seconds());
    figures.add("pages.bytes", "Bytes in a page", timing.bytes() / count);
    double millis = (double) laurel.cpu().minus(cpu).toMillis();
    figures.add("pages.cores", "Cores that Laurel used", millis / 1e3 / timing.seconds());
    Flow.report(timing.micros(), "pages", "Pages timed", figures);
  }

  private void timeToasts(InetSocketAddress address, Flow flow) throws IOException {
    List<String> busiest = IntStream.range(0, streams).mapToObj(n -> "player-" + n).toList();
    int settling = pages > 0 ? warmUp / 4 : warmUp;
    System.err.printf("Listening for %d s...%n", settling + seconds);
    try (var listeners = new StreamListeners(address, busiest)) {
      listeners.listen(Duration.ofSeconds(settling));
      var micros = listeners.listen(Duration.ofSeconds(seconds));
      flow.close();
      listeners.requireWholeLogs();
      figures.add("streams", "Open streams", streams);
      Flow.report(micros, "toasts", "Toasts timed", figures);
    }
  }
}
