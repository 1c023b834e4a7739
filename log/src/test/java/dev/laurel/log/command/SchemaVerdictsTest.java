package dev.laurel.log.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.laurel.log.command.Command.AcceptSchema;
import dev.laurel.log.command.Command.RefuseSchema;
import dev.laurel.log.command.Command.SchemaVerdict;
import dev.laurel.schemas.SchemaRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SchemaVerdictsTest {
  private record Seen(int id, long appended) {}

  private final List<Command> log =
      new ArrayList<>(
          List.of(new Command.Deploy(0, "00", 3, "c0de", List.of(), null, Author.UNKNOWN, false)));

  @Test
  void noLaterCommandChangesWhetherARecordCounts() {
    var random = new Random(1);
    for (int game = 0; game < 200; game++) {
      log.subList(1, log.size()).clear();
      var counted = new HashMap<Seen, Boolean>();
      for (int step = 0; step < 30; step++) {
        int id = random.nextInt(5);
        long until = random.nextInt(10 * step + 1);
        log.add(
            switch (random.nextInt(6)) {
              case 0 -> new AcceptSchema(log.size(), "t", id, "json");
              case 1 -> new RefuseSchema(log.size(), "t", RefuseSchema.ANY, until, "No.");
              default -> new RefuseSchema(log.size(), "t", id, until, "No.");
            });
        Encodings now = new Commands(log).encodings();
        counted.forEach(
            (seen, was) ->
                assertThat(now.verdict(seen.id(), seen.appended()))
                    .isInstanceOf(was ? AcceptSchema.class : RefuseSchema.class));
        var seen = new Seen(random.nextInt(5), random.nextInt(300));
        SchemaVerdict verdict = now.verdict(seen.id(), seen.appended());
        if (verdict != null) {
          counted.put(seen, verdict instanceof AcceptSchema);
        }
      }
    }
  }

  @Test
  void idThatWasRefusedCountsOnceTheRefusalHasLapsed() {
    log.add(new RefuseSchema(1, "t", 7, 1000, "No."));
    assertThat(new Commands(log).encodings().verdict(7, 1001)).isNull();

    log.add(new AcceptSchema(2, "t", 7, "json"));
    assertThat(new Commands(log).encodings().verdict(7, 1000)).isEqualTo(log.get(1));
    assertThat(new Commands(log).encodings().verdict(7, 1001)).isEqualTo(log.get(2));
  }

  @Test
  void junkWithEverNewIdsCostsFewCommandsAndSparesTheKnownOnes() throws IOException {
    var empty = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    empty.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(404, 0);
          exchange
              .getResponseBody()
              .write("{\"error_code\":40403}".getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
    empty.start();
    try {
      String url = "http://127.0.0.1:" + empty.getAddress().getPort();
      SchemaRegistry registry = SchemaRegistry.in(Map.of(SchemaRegistry.URL, url));
      log.add(new AcceptSchema(1, "t", 1, "json"));
      log.add(new Command.Encode(2, "t", false, Map.of("f", 1)));
      for (int junk = 100; junk < 5_000; junk++) {
        var commands = new Commands(log);
        if (commands.encodings().verdict(junk, junk) == null) {
          log.add(SchemaVerdicts.next(commands, registry, junk, junk));
        }
      }

      assertThat(log).hasSize(3 + 21);
      assertThat(new Commands(log).encodings().verdict(1, 4_000)).isEqualTo(log.get(1));
    } finally {
      empty.stop(0);
    }
  }
}
