package dev.laurel.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.laurel.benchmarks.rig.BenchmarkException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/**
 * Holds a stream for each of some players, on one thread. An entry has its event's time, which
 * {@link Flow} makes the instant at which that was due, so a toast is timed from then.
 */
final class StreamListeners implements AutoCloseable {
  private static final Pattern TIME = Pattern.compile("\"time\":\"([^\"]+)\"");
  private static final Pattern SEQUENCE = Pattern.compile("\"sequence\":(\\d+)");

  private static final class Listener {
    final String player;
    final StringBuilder unread = new StringBuilder();
    long lastId = -1;

    Listener(String player) {
      this.player = player;
    }
  }

  private final InetSocketAddress address;
  private final Selector selector = Selector.open();
  private final List<Listener> listeners = new ArrayList<>();
  private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10);

  /** Opens them one after another, as players would come. */
  StreamListeners(InetSocketAddress address, List<String> players) throws IOException {
    this.address = address;
    var untimed = new Histogram(3);
    for (String player : players) {
      var listener = new Listener(player);
      listeners.add(listener);
      var channel = SocketChannel.open(address);
      channel.write(ByteBuffer.wrap(PageReaders.request("/v1/players/" + player + "/stream")));
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, listener);
      long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
      while (listener.lastId < 0) {
        poll(untimed);
        if (System.nanoTime() > deadline) {
          throw new BenchmarkException("The stream of " + player + " did not begin.");
        }
      }
    }
  }

  /** The delays of the unlocks and notices that come in this time, in microseconds. */
  Histogram listen(Duration time) throws IOException {
    var micros = new Histogram(3);
    for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() < end; ) {
      poll(micros);
    }
    return micros;
  }

  private void poll(Histogram micros) throws IOException {
    selector.select(100);
    for (SelectionKey key : selector.selectedKeys()) {
      var listener = (Listener) key.attachment();
      if (((SocketChannel) key.channel()).read(buffer.clear()) < 0) {
        throw new BenchmarkException("The stream of " + listener.player + " was ended.");
      }
      listener.unread.append(ISO_8859_1.decode(buffer.flip()));
      for (int end; (end = listener.unread.indexOf("\n")) >= 0; ) {
        take(listener, listener.unread.substring(0, end), micros);
        listener.unread.delete(0, end + 1);
      }
    }
    selector.selectedKeys().clear();
  }

  private static void take(Listener listener, String line, Histogram micros) {
    if (line.startsWith("HTTP/") && !line.contains(" 200 ")) {
      throw new BenchmarkException("A stream was refused with " + line);
    } else if (line.startsWith("id: ")) {
      long id = Long.parseLong(line.substring("id: ".length()));
      if (listener.lastId >= 0 && id != listener.lastId + 1) {
        throw new BenchmarkException(listener.player + " got " + id + " after " + listener.lastId);
      }
      listener.lastId = id;
    } else if (line.startsWith("data: ")) {
      long due = Instant.parse(first(TIME, line)).toEpochMilli();
      micros.recordValue(1_000 * Math.max(0, System.currentTimeMillis() - due));
    }
  }

  /** Once no more events come, each stream must have reached the end of its player's log. */
  void requireWholeLogs() throws IOException {
    listen(Duration.ofSeconds(3));
    var answer = new byte[1 << 20];
    try (var socket = new Socket(address.getAddress(), address.getPort())) {
      socket.setSoTimeout(60_000);
      for (Listener listener : listeners) {
        PageReaders.fetch(socket, "/v1/players/" + listener.player + "/achievements", answer);
        long last = Long.parseLong(first(SEQUENCE, new String(answer, 0, 2048, ISO_8859_1)));
        for (int waits = 0; listener.lastId < last && waits < 30; waits++) {
          listen(Duration.ofSeconds(1));
        }
        if (listener.lastId < last) {
          throw new BenchmarkException(listener.player + " was never sent entry " + last + ".");
        }
      }
    }
  }

  private static String first(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    if (!found.find()) {
      throw new BenchmarkException("Expected " + pattern + " in " + text);
    }
    return found.group(1);
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }
}
