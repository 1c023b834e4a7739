package dev.laurel.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureTest {
  @Test
  void causeIsFoundUnderItsWrappers() {
    var missing =
        new CompletionException(new UncheckedIOException(new NoSuchFileException("a.csv")));

    assertThat(Failure.of(missing)).hasMessage("a.csv: no such file or folder.");
    assertThat(Failure.of(missing).exitCode()).isEqualTo(ExitCode.USAGE);
  }

  @ParameterizedTest
  @CsvSource({"INVALID,2", "NOT_FOUND,2", "STALE,2", "REFUSED,2", "UNAVAILABLE,1", "FAILED,1"})
  void kindDecidesTheExitCode(LaurelException.Kind kind, int exitCode) {
    Failure failure = Failure.of(new CompletionException(new LaurelException(kind, "Why.")));

    assertThat(failure).hasMessage("Why.");
    assertThat(failure.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void refusedLoginPointsToTheSettings() {
    var refused = new KafkaException("Failed.", new SaslAuthenticationException("Wrong password."));

    assertThat(Failure.of(refused)).hasMessageContainingAll("--command-config", "Wrong password.");
  }

  @Test
  void fullDiskIsSaidPlainly() {
    var full = new UncheckedIOException(new IOException("No space left on device"));

    assertThat(Failure.of(full, Path.of("exports")))
        .hasMessage(
            "Cannot write to exports: No space left on device. Make room, and start again.");
    assertThat(Failure.of(full).exitCode()).isEqualTo(ExitCode.FAILED);
  }

  @Test
  void lackOfMemorySaysHowToGiveMore() {
    assertThat(Failure.of(new OutOfMemoryError("Java heap space"))).hasMessageContaining("-Xmx");
  }

  @Test
  void faultOfOursSaysHowToGetTheTrace() {
    assertThat(Failure.of(new IllegalStateException("odd")))
        .hasMessageContainingAll("IllegalStateException: odd", "--verbose");
  }

  @Test
  void brokersErrorWithNoWordsIsNamed() {
    assertThat(Failure.of(new UnknownTopicOrPartitionException("")))
        .hasMessage("UnknownTopicOrPartitionException");
  }
}
