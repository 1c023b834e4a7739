package dev.laurel.http;

import dev.laurel.engine.LaurelException;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinBindException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Utils;

/** An instance's HTTP server. */
public final class QueryServer implements AutoCloseable {
  public static final int USUAL_PORT = 8080;
  public static final String HOST = "127.0.0.1";

  // A scope's part may have 4,096 characters, each of them nine bytes in a URL.
  private static final int LARGEST_HEAD = 64 * 1024;
  // An instance's question names up to a thousand scopes.
  private static final long LARGEST_BODY = 16 << 20;

  // A page of 200 achievements then takes one system call. Jetty pools no larger buffer.
  private static final int ONE_WRITE = 64 * 1024;

  private final String host;
  private final Javalin server;
  private final List<Router.Route> routes = new ArrayList<>();

  private QueryServer(String host, Guard guard, Consumer<String> remarks, List<Routes> all) {
    this.host = host;
    server =
        Javalin.create(
            config -> {
              configure(config);
              ErrorResponses.install(config, remarks);
              var router = new Router(config.routes, guard);
              all.forEach(some -> some.addTo(router));
              routes.addAll(router.routes());
            });
  }

  /**
   * Starts to listen.
   *
   * @param port 0 for any that is free
   * @param remarks takes the lines that an operator should see
   */
  public static QueryServer open(
      String host, int port, Guard guard, Consumer<String> remarks, Routes... routes) {
    var opened = new QueryServer(host, guard, remarks, List.of(routes));
    try {
      opened.server.start(host, port);
      return opened;
    } catch (JavalinBindException refused) {
      throw LaurelException.failed(
          ("Cannot serve HTTP on port %d, which is in use or reserved. Choose another --http-port, or 0"
                  + " for any. %s must be an address of this machine.")
              .formatted(port, host));
    }
  }

  private static void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.maxRequestSize = LARGEST_BODY;
    config.jetty.modifyHttpConfiguration(
        http -> {
          http.setRequestHeaderSize(LARGEST_HEAD);
          http.setOutputBufferSize(ONE_WRITE);
        });
    config.jsonMapper(new JavalinJackson(Wire.JSON, false));
  }

  public List<Router.Route> routes() {
    return List.copyOf(routes);
  }

  public int port() {
    return server.port();
  }

  /** For a caller on this machine. */
  public String url() {
    boolean everywhere = host.matches("[0.:]+");
    return "http://" + Utils.formatAddress(everywhere ? HOST : host, port());
  }

  @Override
  public void close() {
    server.stop();
  }
}
