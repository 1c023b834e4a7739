package dev.laurel.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.log.stall.Stalls;
import java.nio.file.Path;
import java.util.ArrayList;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.junit.jupiter.api.Test;
import org.rocksdb.RocksDBException;

class SupervisorTest {
  @Test
  void fullDiskUnderTheStoresEndsTheInstanceAtOnceAndNamesTheFolder() {
    var said = new ArrayList<String>();
    var supervisor = new Supervisor(said::add, Path.of("data", "state"), new Stalls());
    var full = new RocksDBException("While appending to file: 000009.sst: No space left on device");

    assertThat(supervisor.handle(new ProcessorStateException("Error while flushing", full)))
        .isEqualTo(StreamThreadExceptionResponse.SHUTDOWN_CLIENT);
    assertThatThrownBy(supervisor::check)
        .hasMessage(
            "Cannot write to data/state: No space left on device. Make room, and start again.");
    assertThat(said).isEmpty();
  }
}
