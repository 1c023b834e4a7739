package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;

/** What a command did when run inside the test's own JVM. */
public record Cli(int exitCode, String out, String err) {
  /** Each argument is its {@code toString}, so paths and numbers go as they are. */
  public static Cli run(Object... arguments) {
    return runWithInput("", arguments);
  }

  public static Cli runWithInput(String input, Object... arguments) {
    return runWithInput(new ByteArrayInputStream(input.getBytes(UTF_8)), arguments);
  }

  public static Cli runWithInput(InputStream input, Object... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int exitCode =
        Laurel.run(
            input, out, err, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Cli(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  public List<String> lines() {
    return out.lines().toList();
  }
}
