package dev.laurel.http.access;

import dev.laurel.engine.LaurelException;
import dev.laurel.engine.file.BadFileException;
import dev.laurel.engine.file.TextFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where secrets come from: a variable, or a file that it names. Never an argument. */
public final class Environment {
  static final String HOW_TO_MAKE = "`openssl rand -hex 32` makes a good one.";

  private static final int LARGEST_FILE = 64 * 1024;
  private static final int LONGEST_SECRET = 512;

  private final Map<String, String> variables;

  public Environment(Map<String, String> variables) {
    this.variables = Map.copyOf(variables);
  }

  /**
   * The secrets in {@code name}, or in the file that {@code name_FILE} names. There are several
   * while one replaces another.
   *
   * @throws LaurelException if they are there but unfit
   */
  List<String> secrets(String name, int shortest) {
    String direct = variables.getOrDefault(name, "");
    String file = variables.getOrDefault(name + "_FILE", "");
    if (direct.isEmpty() && file.isEmpty()) {
      return List.of();
    }
    if (!direct.isEmpty() && !file.isEmpty()) {
      throw LaurelException.invalid("Both %s and %s_FILE are set. Keep one.".formatted(name, name));
    }
    String source = file.isEmpty() ? name : "The file that " + name + "_FILE names";
    String text = file.isEmpty() ? direct : read(file, source);
    List<String> secrets =
        Stream.of(text.split("[,\\r\\n]"))
            .map(String::strip)
            .filter(secret -> !secret.isEmpty())
            .toList();
    if (secrets.isEmpty()) {
      throw LaurelException.invalid(source + " is blank. " + HOW_TO_MAKE);
    }
    secrets.forEach(secret -> check(secret, shortest, source));
    return secrets;
  }

  private static void check(String secret, int shortest, String source) {
    if (!secret.matches("[!-~&&[^\"']]+")) {
      throw LaurelException.invalid(
          source + " holds a space, a quote or a character outside ASCII. Give the bare secret.");
    }
    if (secret.length() < shortest || secret.length() > LONGEST_SECRET) {
      throw LaurelException.invalid(
          "%s holds a secret that is not %d to %d characters long. %s"
              .formatted(source, shortest, LONGEST_SECRET, HOW_TO_MAKE));
    }
  }

  // The path stays out of the message, in case it is the key itself in the wrong variable.
  private static String read(String file, String source) {
    try {
      return TextFile.read(Path.of(file), LARGEST_FILE, "keys");
    } catch (BadFileException unreadable) {
      throw LaurelException.invalid(source + " cannot be read. " + unreadable.detail());
    } catch (InvalidPathException noPath) {
      throw LaurelException.invalid(source + " cannot be read. Check its path.");
    }
  }
}
