package dev.laurel.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.laurel.benchmarks.rig.BenchmarkException;
import dev.laurel.benchmarks.rig.Child;
import dev.laurel.benchmarks.rig.Contender;
import dev.laurel.benchmarks.rig.Rig;
import dev.laurel.benchmarks.rig.Scratch;
import dev.laurel.benchmarks.rig.UnlockReader;
import dev.laurel.benchmarks.workload.Events;
import dev.laurel.benchmarks.workload.GameEvent;
import dev.laurel.benchmarks.workload.Workload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The time runs from the first request, to a JVM that is still cold, until the last event has been
 * folded and committed. Each player has one sender, so the unlocks must be the workload's own.
 */
@Command(name = "ingest", description = "Times JSON Lines over HTTP, until all of it is folded.")
final class Ingest implements Callable<Integer> {
  private static final int MOST_RETRIES = 60;

  @Mixin private final ResourceOptions resources = new ResourceOptions();
  @Mixin private final Figures figures = new Figures();
  @Mixin private final SeedOption seed = new SeedOption();

  @Option(names = "--events", description = "Up to 10 million (default: ${DEFAULT-VALUE}).")
  private int events = 5_000_000;

  @Option(names = "--batch", description = "Events in a request (default: ${DEFAULT-VALUE}).")
  private int batch = 1_000;

  @Option(names = "--senders", description = "Connections (default: ${DEFAULT-VALUE}).")
  private int senders = 8;

  @Option(names = "--gzip", description = "Sends the bodies gzipped.")
  private boolean gzip;

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Histogram micros = new ConcurrentHistogram(3);
  private final AtomicInteger retries = new AtomicInteger();

  @Override
  public Integer call() throws Exception {
    if (events < 10 || events > 10_000_000 || batch < 1 || senders < 1 || senders > 1_000) {
      throw new BenchmarkException(
          "Give 10 to 10 million --events, a --batch of 1 or more, and 1 to 1,000 --senders.");
    }
    var workload = new Workload(Workload.Kind.MAIN, seed.get(), events, Workload.Kind.MAIN.players);
    List<List<byte[]>> bodies = bodies(workload);
    try (var scratch = new Scratch();
        var rig = new Rig(scratch, resources.withHeap(ResourceOptions.USUAL_HEAP))) {
      Child laurel = rig.start(Contender.LAUREL, workload);
      var url = URI.create(laurel.awaitReady().replaceFirst(".*(http://\\S+).*", "$1/v1/events"));
      System.err.printf("Posting %,d events...%n", events);
      long start = System.nanoTime();
      post(url, bodies);
      long stored = System.nanoTime();
      rig.awaitFolded(laurel, workload);
      long folded = System.nanoTime();
      try (UnlockReader unlocks = rig.unlocks(workload)) {
        Agreement.require("laurel", workload.unlocks(), unlocks.rest());
      }
      figures.add(
          "eventsPerSecond",
          "Events a second, end to end",
          events * 1e9 / (double) (folded - start));
      figures.add(
          "storedPerSecond",
          "Events a second, until stored",
          events * 1e9 / (double) (stored - start));
    }
    figures.add("millis.p50", "A request's median, ms", micros.getValueAtPercentile(50) / 1e3);
    figures.add("millis.p99", "Its 99th percentile, ms", micros.getValueAtPercentile(99) / 1e3);
    figures.add("retries", "Requests sent again after 429 or 503", retries.get());
    figures.print();
    return 0;
  }

  /** By sender. They are written beforehand, since a real sender has processors of its own. */
  private List<List<byte[]>> bodies(Workload workload) throws IOException {
    List<List<byte[]>> bodies =
        Stream.<List<byte[]>>generate(ArrayList::new).limit(senders).toList();
    List<List<GameEvent>> open =
        Stream.<List<GameEvent>>generate(ArrayList::new).limit(senders).toList();
    Events log = workload.log();
    for (int i = 0; i < events; i++) {
      GameEvent event = log.next();
      int sender = Math.floorMod(event.player().hashCode(), senders);
      open.get(sender).add(event);
      if (open.get(sender).size() == batch) {
        bodies.get(sender).add(drain(open.get(sender)));
      }
    }
    for (int sender = 0; sender < senders; sender++) {
      if (!open.get(sender).isEmpty()) {
        bodies.get(sender).add(drain(open.get(sender)));
      }
    }
    return bodies;
  }

  private byte[] drain(List<GameEvent> open) throws IOException {
    var bytes = new ByteArrayOutputStream();
    OutputStream out = gzip ? new GZIPOutputStream(bytes) : bytes;
    try (JsonGenerator json = new JsonFactory().createGenerator(out).setRootValueSeparator(null)) {
      for (GameEvent event : open) {
        WorkloadFiles.write(event, json);
      }
    }
    open.clear();
    return bytes.toByteArray();
  }

  private void post(URI url, List<List<byte[]>> bodies)
      throws InterruptedException, ExecutionException {
    var threads = Executors.newFixedThreadPool(senders);
    try {
      List<Callable<Integer>> all =
          bodies.stream().<Callable<Integer>>map(own -> () -> postInOrder(url, own)).toList();
      for (Future<Integer> sender : threads.invokeAll(all)) {
        sender.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private int postInOrder(URI url, List<byte[]> bodies) throws IOException, InterruptedException {
    for (int next = 0; next < bodies.size(); ) {
      var request =
          HttpRequest.newBuilder(url)
              .timeout(Duration.ofMinutes(1))
              .header("Content-Type", "application/x-ndjson")
              .header("Content-Encoding", gzip ? "gzip" : "identity")
              .POST(HttpRequest.BodyPublishers.ofByteArray(bodies.get(next)));
      long start = System.nanoTime();
      HttpResponse<String> answer =
          client.send(request.build(), HttpResponse.BodyHandlers.ofString());
      micros.recordValue((System.nanoTime() - start) / 1_000);
      long pause = answer.headers().firstValueAsLong("Retry-After").orElse(-1);
      if (answer.statusCode() == 200) {
        next++;
      } else if (pause >= 0 && retries.incrementAndGet() <= MOST_RETRIES * senders) {
        Thread.sleep(1_000 * pause);
      } else {
        throw new BenchmarkException(
            "Laurel answered " + answer.statusCode() + ": " + answer.body());
      }
    }
    return bodies.size();
  }
}
