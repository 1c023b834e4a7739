package dev.laurel.http.admin;

import dev.laurel.http.ProblemDetails;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Runs one job at a time: each reads the log again, on processors that the fold needs. */
final class JobSlot {
  private final AtomicReference<@Nullable StreamedJob> running = new AtomicReference<>();
  private final Consumer<String> remarks;

  JobSlot(Consumer<String> remarks) {
    this.remarks = remarks;
  }

  /** The status is 200 once the work has begun, so the last line tells how it ended. */
  void run(Context request, Consumer<StreamedJob> work) throws IOException {
    var job = new StreamedJob(request.res().getOutputStream());
    if (!running.compareAndSet(null, job)) {
      throw new ConflictResponse(
          "This instance is working on another explanation, plan or preview. Wait for it, or cancel it with"
              + " DELETE /v1/admin/job.");
    }
    ProblemDetails problem = null;
    try {
      request.contentType("application/x-ndjson").header("X-Accel-Buffering", "no");
      job.reached(0, 0);
      work.accept(job);
    } catch (RuntimeException failure) {
      problem =
          problem(job.isCancelled() ? StreamedJob.cancellation() : Refusals.translate(failure));
    } finally {
      // Before the last line, so that whoever has read it can begin the next.
      running.set(null);
    }
    job.tell(problem == null ? "done" : "problem", problem == null ? true : problem);
  }

  private ProblemDetails problem(RuntimeException failure) {
    if (failure instanceof HttpResponseException foreseen) {
      return ProblemDetails.of(foreseen.getStatus(), String.valueOf(foreseen.getMessage()));
    }
    remarks.accept("A job failed with " + failure);
    return ProblemDetails.of(
        HttpStatus.INTERNAL_SERVER_ERROR_500,
        "The job failed. The instance has written why to its stderr.");
  }

  /** Whether there was one. */
  boolean cancel() {
    StreamedJob job = running.get();
    if (job != null) {
      job.cancel();
    }
    return job != null;
  }
}
