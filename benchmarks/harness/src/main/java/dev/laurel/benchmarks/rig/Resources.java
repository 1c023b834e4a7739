package dev.laurel.benchmarks.rig;

import java.util.List;
import java.util.stream.Stream;

/**
 * What every contender of a run gets alike.
 *
 * @param heap as {@code -Xmx} takes it
 */
public record Resources(String heap, int threads, List<String> moreOptions) {
  List<String> jvmOptions() {
    Stream<String> common =
        Stream.of(
            "-Xms" + heap, "-Xmx" + heap, "-XX:+UseParallelGC", "-XX:+ExitOnOutOfMemoryError");
    return Stream.concat(common, moreOptions.stream()).toList();
  }
}
