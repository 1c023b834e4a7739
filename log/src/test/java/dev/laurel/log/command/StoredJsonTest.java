package dev.laurel.log.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.stored.Stored;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StoredJsonTest {
  enum Renamed {
    @Stored("OLD")
    NEW
  }

  enum Unnamed {
    ONE
  }

  record Swapped(@Stored("b") int a, @Stored("a") Renamed b) {
    public boolean isEmpty() {
      return a == 0;
    }
  }

  record Partly(@Stored("a") int a, int b) {}

  record Grown(
      @Stored("id") String id,
      @Stored(value = "flag", optional = true) boolean flag,
      @Stored(value = "text", optional = true) String text,
      @Stored(value = "list", optional = true) List<String> list,
      @Stored(value = "part", optional = true) @Nullable Swapped part) {}

  @Test
  void javaNamesAreNeverStored() throws IOException {
    assertStoredAs(new Swapped(1, Renamed.NEW), "{'b':1,'a':'OLD'}");
  }

  @Test
  void componentOrConstantWithoutAStoredNameIsRefused() {
    assertThatThrownBy(() -> StoredJson.write(new Partly(1, 2))).hasMessageContaining("@Stored");
    assertThatThrownBy(() -> StoredJson.write(Unnamed.ONE)).hasMessageContaining("@Stored");
  }

  @Test
  void optionalComponentIsStoredOnlyWhenItHasAValue() throws IOException {
    assertStoredAs(new Grown("", false, "", List.of(), null), "{'id':''}");
    assertStoredAs(
        new Grown("x", true, "t", List.of("l"), new Swapped(0, Renamed.NEW)),
        "{'id':'x','flag':true,'text':'t','list':['l'],'part':{'b':0,'a':'OLD'}}");
  }

  private static void assertStoredAs(Object value, String text) throws IOException {
    String json = text.replace('\'', '"');
    assertThat(new String(StoredJson.write(value), UTF_8)).isEqualTo(json);
    assertThat(StoredJson.MAPPER.readValue(json, value.getClass())).isEqualTo(value);
  }
}
