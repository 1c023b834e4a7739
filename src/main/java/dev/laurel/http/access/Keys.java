package dev.laurel.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.state.Digests;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The keys that an instance accepts. */
public final class Keys {
  public static final Keys NONE = new Keys(Map.of(), List.of());
  static final String TOKEN_SECRET = "LAUREL_TOKEN_SECRET";

  private static final int SHORTEST_KEY = 16;
  // HS256 wants 256 bits.
  private static final int SHORTEST_TOKEN_SECRET = 32;

  // By digest, so that the time a comparison takes says nothing about a key.
  private final Map<ByteBuffer, Role> roles;
  private final List<String> tokenSecrets;

  private Keys(Map<ByteBuffer, Role> roles, List<String> tokenSecrets) {
    this.roles = roles;
    this.tokenSecrets = tokenSecrets;
  }

  /**
   * Those that the environment sets, which may be none.
   *
   * @throws LaurelException if one is unfit, or serves two purposes
   */
  public static Keys in(Environment environment) {
    var roles = new HashMap<ByteBuffer, Role>();
    for (Role role : Role.values()) {
      for (String key : environment.secrets(role.variable(), SHORTEST_KEY)) {
        Role other = roles.put(digest(key), role);
        if (other != null && other != role) {
          throw shared(other, role.variable());
        }
      }
    }
    List<String> tokenSecrets = environment.secrets(TOKEN_SECRET, SHORTEST_TOKEN_SECRET);
    for (String secret : tokenSecrets) {
      Role other = roles.get(digest(secret));
      if (other != null) {
        throw shared(other, TOKEN_SECRET);
      }
    }
    return new Keys(Map.copyOf(roles), tokenSecrets);
  }

  /** The key that a command sends in order to read: an admin's also shows what is hidden. */
  public static Optional<String> toRead(Environment environment) {
    return Stream.of(Role.ADMIN, Role.READ)
        .flatMap(role -> environment.secrets(role.variable(), SHORTEST_KEY).stream())
        .findFirst();
  }

  private static LaurelException shared(Role role, String variable) {
    return LaurelException.invalid(
        "%s and %s hold the same secret. Give each its own: %s"
            .formatted(role.variable(), variable, Environment.HOW_TO_MAKE));
  }

  /** Whether there are any. If so, a kind that has none is closed to everyone. */
  public boolean any() {
    return !roles.isEmpty();
  }

  /** What this key may do; nothing if it is none. */
  Set<Role> rights(String key) {
    Role role = roles.get(digest(key));
    return role == null ? Set.of() : role.rights();
  }

  List<String> tokenSecrets() {
    return tokenSecrets;
  }

  private static ByteBuffer digest(String key) {
    return ByteBuffer.wrap(Digests.sha256(key.getBytes(UTF_8)));
  }
}
