package dev.laurel.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.laurel.benchmarks.rig.BenchmarkException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Asks for pages at a steady rate, and times each from when it was due. It uses bare sockets, since
 * an HTTP client would take as much of the machine as the server does.
 */
final class PageReaders {
  private static final int CONNECTIONS = 32;
  private static final int CHECK_EVERY = 500;
  private static final int ACHIEVEMENTS = 200;
  private static final Pattern CARD = Pattern.compile("\"status\"");
  private static final String LAST = "\"next\":null}";

  record Timing(Histogram micros, double seconds, double bytes) {}

  private final Histogram micros = new ConcurrentHistogram(3);
  private final LongAdder bytes = new LongAdder();
  private final AtomicLong taken = new AtomicLong();
  private final long start = System.nanoTime();

  private PageReaders() {}

  /** A server that falls behind is given twice the time, and then the rate shows it. */
  static Timing run(InetSocketAddress address, List<String> players, int rate, int seconds)
      throws InterruptedException {
    var readers = new PageReaders();
    var threads = Executors.newFixedThreadPool(CONNECTIONS);
    try {
      var work = new ArrayList<Callable<Long>>();
      while (work.size() < CONNECTIONS) {
        work.add(() -> readers.read(address, players, rate, seconds));
      }
      long end = readers.start;
      for (Future<Long> done : threads.invokeAll(work)) {
        end = Math.max(end, done.get());
      }
      return new Timing(readers.micros, (end - readers.start) / 1e9, readers.bytes.doubleValue());
    } catch (ExecutionException failed) {
      throw new BenchmarkException("A page was not served: " + failed.getCause());
    } finally {
      threads.shutdownNow();
    }
  }

  private long read(InetSocketAddress address, List<String> players, int rate, int seconds)
      throws IOException {
    long deadline = start + 2_000_000_000L * seconds;
    try (var socket = new Socket(address.getAddress(), address.getPort())) {
      socket.setSoTimeout(60_000);
      socket.setTcpNoDelay(true);
      var buffer = new byte[1 << 20];
      for (long n = taken.getAndIncrement();
          n < (long) rate * seconds && System.nanoTime() < deadline;
          n = taken.getAndIncrement()) {
        long due = start + n * 1_000_000_000L / rate;
        while (System.nanoTime() < due) {
          LockSupport.parkNanos(due - System.nanoTime());
        }
        String player = players.get((int) (n % players.size()));
        int length = fetch(socket, "/v1/players/" + player + "/achievements", buffer);
        micros.recordValue((System.nanoTime() - due) / 1_000);
        bytes.add(length);
        if (n % CHECK_EVERY == 0) {
          requireWhole(new String(buffer, 0, length, ISO_8859_1));
        }
      }
    }
    return System.nanoTime();
  }

  /** Returns how many bytes the answer has. It must be a list's last page. */
  static int fetch(Socket socket, String path, byte[] buffer) throws IOException {
    socket.getOutputStream().write(request(path));
    int length = 0;
    boolean chunked = false;
    while (true) {
      int read = socket.getInputStream().read(buffer, length, buffer.length - length);
      if (read <= 0) {
        throw new IOException("The server broke off.");
      }
      if (length == 0) {
        String head = new String(buffer, 0, Math.min(read, 1024), ISO_8859_1);
        if (!head.startsWith("HTTP/1.1 200")) {
          throw new IOException(head);
        }
        chunked = head.contains("Transfer-Encoding: chunked");
      }
      length += read;
      if (new String(buffer, length - LAST.length(), LAST.length(), ISO_8859_1)
          .endsWith(chunked ? "\r\n0\r\n\r\n" : LAST)) {
        return length;
      }
    }
  }

  static byte[] request(String path) {
    return ("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(ISO_8859_1);
  }

  private static void requireWhole(String answer) {
    long cards = CARD.matcher(answer.replaceAll("\r\n\\p{XDigit}+\r\n", "")).results().count();
    if (cards != ACHIEVEMENTS) {
      throw new BenchmarkException("A page had " + cards + " achievements.");
    }
  }
}
