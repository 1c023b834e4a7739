package dev.laurel.http.admin;

import static dev.laurel.topology.LiveGame.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.http.Need;
import dev.laurel.http.QueryServer;
import dev.laurel.http.Wire;
import dev.laurel.http.access.Gate;
import dev.laurel.http.access.Keys;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** With a job that reports its progress for minutes, unless it is stopped. */
class JobSlotTest {
  private final JobSlot slot = new JobSlot(System.err::println);
  private final QueryServer server =
      QueryServer.open(
          QueryServer.HOST,
          0,
          new Gate(Keys.NONE),
          System.err::println,
          router ->
              router.get("/job", Need.ADMIN, request -> slot.run(request, JobSlotTest::work)));

  private static void work(StreamedJob job) {
    patiently()
        .until(
            () -> {
              job.reached(1, 2);
              return false;
            });
  }

  @AfterEach
  void stop() {
    slot.cancel();
    server.close();
  }

  private HttpResponse<InputStream> begin() throws Exception {
    var request = HttpRequest.newBuilder(URI.create(server.url() + "/job")).build();
    return Wire.client().send(request, HttpResponse.BodyHandlers.ofInputStream());
  }

  @Test
  void secondJobIsRefusedUntilTheFirstIsCancelled() throws Exception {
    HttpResponse<InputStream> first = begin();
    assertThat(begin().statusCode()).isEqualTo(409);

    assertThat(slot.cancel()).isTrue();

    assertThat(new String(first.body().readAllBytes(), UTF_8))
        .contains("was cancelled")
        .doesNotContain("done");
    assertThat(begin().statusCode()).isEqualTo(200);
  }

  @Test
  void jobEndsWhenItsCallerLeaves() throws Exception {
    begin().body().close();

    patiently().until(() -> begin().statusCode() == 200);
  }
}
