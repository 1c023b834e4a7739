package dev.laurel.http.access;

import dev.laurel.engine.LaurelException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an instance listens, and the keys that it asks for there. None is open to other machines
 * without keys.
 *
 * @param port 0 for any that is free
 * @param advertised where other instances reach it, with port 0 for its own; null to work that out
 */
public record Binding(
    InetAddress host, int port, @Nullable InetSocketAddress advertised, Keys keys) {
  public Binding {
    if (!host.isLoopbackAddress() && !keys.any()) {
      throw LaurelException.invalid(
          ("Other machines could reach %s, so it needs keys. Set LAUREL_INGEST_KEY,"
                  + " LAUREL_READ_KEY and LAUREL_ADMIN_KEY, each to its own: %s")
              .formatted(host.getHostAddress(), Environment.HOW_TO_MAKE));
    }
  }

  /** For the programs of this machine, without keys. */
  public static Binding loopback(int port) {
    return new Binding(InetAddress.getLoopbackAddress(), port, null, Keys.NONE);
  }

  /** What to tell the other instances, once the port is known. */
  public InetSocketAddress advertisedAt(int boundPort) {
    if (advertised != null) {
      return InetSocketAddress.createUnresolved(
          advertised.getHostString(), advertised.getPort() == 0 ? boundPort : advertised.getPort());
    }
    InetAddress own = host.isAnyLocalAddress() ? ofThisMachine() : host;
    return InetSocketAddress.createUnresolved(own.getHostAddress(), boundPort);
  }

  private static InetAddress ofThisMachine() {
    return ofOwnName().or(Binding::ofAnInterface).orElse(InetAddress.getLoopbackAddress());
  }

  // Debian gives a machine's own name a loopback address.
  private static Optional<InetAddress> ofOwnName() {
    try {
      return Optional.of(InetAddress.getLocalHost()).filter(Binding::isReachable);
    } catch (UnknownHostException nameless) {
      return Optional.empty();
    }
  }

  private static Optional<InetAddress> ofAnInterface() {
    try {
      return NetworkInterface.networkInterfaces()
          .flatMap(NetworkInterface::inetAddresses)
          .filter(address -> address instanceof Inet4Address && isReachable(address))
          .findFirst();
    } catch (SocketException none) {
      return Optional.empty();
    }
  }

  private static boolean isReachable(InetAddress address) {
    return !address.isLoopbackAddress() && !address.isLinkLocalAddress();
  }
}
