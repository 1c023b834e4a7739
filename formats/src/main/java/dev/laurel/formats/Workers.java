package dev.laurel.formats;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Threads that never keep the process alive, and whose failures become the caller's. */
public final class Workers implements Executor {
  private final ExecutorService pool;

  public Workers(String name, int threads) {
    pool =
        Executors.newFixedThreadPool(
            threads,
            work -> {
              var thread = new Thread(work, name);
              thread.setDaemon(true);
              return thread;
            });
  }

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  /** Drops the work that is waiting, and interrupts the rest. */
  public void abandon() {
    pool.shutdownNow();
  }

  /** The result, or whatever the work threw. */
  public static <T extends @Nullable Object> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }
}
