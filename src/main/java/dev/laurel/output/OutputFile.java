package dev.laurel.output;

import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.stream.Stream;

/** A file that is written beside its place and moved there whole, so no one reads half of one. */
public final class OutputFile implements AutoCloseable {
  private final Path path;
  private final Path partial;
  private final OutputStream stream;

  /**
   * Fails now, and not after the work, if it cannot be written. Asking for one of some endings
   * keeps a forgotten name from overwriting the next argument.
   */
  public OutputFile(String option, Path path, String... endings) throws IOException {
    String name = path.toString().toLowerCase(Locale.ROOT);
    if (Stream.of(endings).noneMatch(name::endsWith) || Files.isDirectory(path)) {
      throw LaurelException.invalid(
          "%s takes the name of a file that ends in %s, not `%s`."
              .formatted(option, String.join(" or ", endings), path));
    }
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw LaurelException.invalid(
          path + " cannot be written, as there is no folder " + folder + ".");
    }
    this.path = path;
    partial = Path.of(path + "." + ProcessHandle.current().pid() + ".part");
    stream = new NamedOutput(Files.newOutputStream(partial), path.toString());
    partial.toFile().deleteOnExit();
  }

  public OutputStream stream() {
    return stream;
  }

  /** Puts it in its place. */
  public void finish() throws IOException {
    stream.close();
    Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    stream.close();
    Files.deleteIfExists(partial);
  }
}
