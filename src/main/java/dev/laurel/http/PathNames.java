package dev.laurel.http;

import dev.laurel.engine.event.EventLimits;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;

/** Players and owners as paths name them. */
public final class PathNames {
  private PathNames() {}

  /** The path parameter. Clients fold the segments `.` and `..`, so those end with a bare comma. */
  public static String in(Context request, String parameter) {
    String name = request.pathParam(parameter);
    if ((name.equals(".,") || name.equals("..,"))
        && (request.path() + "/").contains("/" + name + "/")) {
      return name.substring(0, name.length() - 1);
    }
    if (parameter.equals("player") && name.length() > EventLimits.LONGEST_NAME) {
      throw new BadRequestResponse(
          "A player's id has at most %,d characters.".formatted(EventLimits.LONGEST_NAME));
    }
    return name;
  }
}
