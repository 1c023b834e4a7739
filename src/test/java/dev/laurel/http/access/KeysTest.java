package dev.laurel.http.access;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.LaurelException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest {
  private static final String OLD = "the-old-key-0123456789-0123456789";
  private static final String NEW = "the-new-key-0123456789-0123456789";

  @TempDir Path folder;

  private static Keys keys(Map<String, String> variables) {
    return Keys.in(new Environment(variables));
  }

  @Test
  void eachKindHasItsOwnRightsAndAnAdminAlsoReads() {
    Keys keys = keys(Map.of("LAUREL_INGEST_KEY", OLD, "LAUREL_ADMIN_KEY", NEW));

    assertThat(keys.rights(OLD)).containsExactly(Role.INGEST);
    assertThat(keys.rights(NEW)).containsExactly(Role.READ, Role.ADMIN);
    assertThat(keys.rights(NEW + "x")).isEmpty();
    assertThat(keys.rights("")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'%s,%s'", "'%s\n%s\n'", "'\uFEFF%s\r\n\r\n%s\r\n'", "' %s , %s '"})
  void fileOfTwoKeysMayBeSavedAnyUsualWay(String form) throws IOException {
    Path file = Files.writeString(folder.resolve("keys"), form.formatted(NEW, OLD));
    var environment = new Environment(Map.of("LAUREL_READ_KEY_FILE", file.toString()));

    assertThat(Keys.in(environment).rights(OLD)).containsExactly(Role.READ);
    assertThat(Keys.in(environment).rights(NEW)).containsExactly(Role.READ);
    assertThat(Keys.toRead(environment)).contains(NEW);
  }

  @Test
  void unfitKeysStopTheStartWithoutBeingShown() throws IOException {
    Path empty = Files.createFile(folder.resolve("empty"));
    Path wide = Files.writeString(folder.resolve("wide"), OLD, UTF_16);

    refused(Map.of("LAUREL_READ_KEY", "the-old-key"), "LAUREL_READ_KEY", "16 to 512");
    refused(Map.of("LAUREL_TOKEN_SECRET", "the-old-key-0123456789"), "32 to 512");
    refused(Map.of("LAUREL_READ_KEY", '"' + OLD + '"'), "a quote");
    refused(Map.of("LAUREL_READ_KEY", " "), "blank");
    refused(Map.of("LAUREL_READ_KEY_FILE", OLD), "cannot be read");
    refused(Map.of("LAUREL_READ_KEY_FILE", empty.toString()), "blank");
    refused(Map.of("LAUREL_READ_KEY_FILE", wide.toString()), "UTF-8");
    refused(Map.of("LAUREL_READ_KEY", OLD, "LAUREL_READ_KEY_FILE", "x"), "Keep one");
    refused(Map.of("LAUREL_READ_KEY", OLD, "LAUREL_ADMIN_KEY", OLD), "the same secret");
    refused(Map.of("LAUREL_INGEST_KEY", OLD, "LAUREL_TOKEN_SECRET", OLD), "the same secret");
  }

  private static void refused(Map<String, String> variables, String... words) {
    assertThatThrownBy(() -> keys(variables))
        .isInstanceOf(LaurelException.class)
        .hasMessageContainingAll(words)
        .hasMessageNotContaining("the-old-key");
  }

  @ParameterizedTest
  @CsvSource({"0.0.0.0", "::", "192.0.2.7"})
  void nothingBeyondLoopbackIsBoundWithoutKeys(String address) throws IOException {
    InetAddress host = InetAddress.getByName(address);
    Keys secretOnly = keys(Map.of("LAUREL_TOKEN_SECRET", OLD, "LAUREL_ADMIN_KEY", ""));

    assertThatThrownBy(() -> new Binding(host, 8080, null, secretOnly))
        .hasMessageContainingAll("needs keys", "LAUREL_ADMIN_KEY");
    InetSocketAddress advertised =
        new Binding(host, 0, null, keys(Map.of("LAUREL_READ_KEY", OLD))).advertisedAt(7);
    assertThat(InetAddress.getByName(advertised.getHostString()).isAnyLocalAddress()).isFalse();
    assertThat(advertised.getPort()).isEqualTo(7);
  }
}
