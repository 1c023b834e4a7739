package dev.laurel.http;

/** Some of a server's routes. */
public interface Routes {
  void addTo(Router router);
}
