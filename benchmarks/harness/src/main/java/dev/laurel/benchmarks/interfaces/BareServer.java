package dev.laurel.benchmarks.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * Laurel's HTTP library with nothing behind it. It reads any request, and answers as it is told.
 */
final class BareServer implements AutoCloseable {
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private final AtomicLong requests = new AtomicLong();
  private volatile byte[] answer = {};

  BareServer() throws Exception {
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(
              org.eclipse.jetty.server.Request request, Response response, Callback done)
              throws IOException {
            Content.Source.consumeAll(request);
            requests.incrementAndGet();
            response.write(true, ByteBuffer.wrap(answer), done);
            return true;
          }
        });
    server.start();
  }

  /** Returns its address. */
  String answering(String text) {
    answer = text.getBytes(UTF_8);
    requests.set(0);
    return "http://127.0.0.1:" + server.getURI().getPort();
  }

  /** Since it was told what to answer. */
  long requests() {
    return requests.get();
  }

  @Override
  public void close() {
    LifeCycle.stop(server);
  }
}
