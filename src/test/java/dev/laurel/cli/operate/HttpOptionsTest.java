package dev.laurel.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.cli.Cli;
import dev.laurel.http.access.Binding;
import dev.laurel.http.access.Environment;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class HttpOptionsTest {
  private static Binding binding(String... arguments) {
    return CommandLine.populateCommand(new HttpOptions(), arguments)
        .binding(new Environment(Map.of()));
  }

  @Test
  void runRefusesToServeOtherMachinesWithoutKeysBeforeItOpensAnything() {
    Cli run = Cli.run("run", "--catalog", "missing.yaml", "--http-host", "0.0.0.0");

    assertThat(run.err()).hasLineCount(1).contains("0.0.0.0", "needs keys", "LAUREL_READ_KEY");
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(binding().host().getHostAddress()).isEqualTo("127.0.0.1");
  }

  @ParameterizedTest
  @CsvSource({"laurel-1, laurel-1, 8080", "10.0.0.7:80, 10.0.0.7, 80", "[fd00::7]:81, fd00::7, 81"})
  void advertisedPortIsTheBoundOneUnlessGiven(String given, String host, int port) {
    var address = binding("--http-advertise", given).advertisedAt(8080);

    assertThat(address.getHostString()).isEqualTo(host);
    assertThat(address.getPort()).isEqualTo(port);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0.0.0.0", "http://laurel-1", "laurel_1", "laurel-1:99999", "a@b"})
  void addressThatNoInstanceCouldUseIsRefused(String given) {
    assertThatThrownBy(() -> binding("--http-advertise", given))
        .hasMessageContaining("must be like");
  }
}
