package dev.laurel.log.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Layout;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.RegisteredSchema;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RegisteredEventsTest {
  private static final Event FED =
      new Event("e1", "ann", "fed", -1000, Attributes.of(Map.of("amount", 3L)));
  private static final byte[] VALUE = new Encoding.Registered(7).reframe(AvroForms.encode(FED));
  private static final String LAURELS = dev.laurel.schemas.Event.getClassSchema().toString();

  private static RegisteredEvents reader(String schema) {
    var avro = new RegisteredSchema.Avro(RegisteredSchema.parser().parse(schema));
    return new RegisteredEvents(avro, Layout.TOPIC);
  }

  private static Reason reason(String fieldType, String body) {
    String schema = "{'type': 'record', 'name': 'R', 'fields': [{'name': 'f', 'type': %s}]}";
    RegisteredEvents events = reader(schema.formatted(fieldType).replace('\'', '"'));
    byte[] value = HexFormat.of().parseHex("0000000007" + body);
    return catchThrowableOfType(BadEventException.class, () -> events.read(value, Map.of()))
        .problem()
        .reason();
  }

  @Test
  void laurelsSchemaARenamedOneAndJsonGiveTheSameEvent() {
    String json =
        "\0\0\0\0\7{'id':'e1','player':'ann','type':'fed','time':'1969-12-31T23:59:59Z','amount':3}";

    assertThat(reader(LAURELS).read(VALUE, Map.of())).isEqualTo(FED);
    assertThat(reader(LAURELS.replace("\"Event\"", "\"Fact\"")).read(VALUE, Map.of()))
        .isEqualTo(FED);
    assertThat(
            new RegisteredEvents(new RegisteredSchema.Json(), Layout.TOPIC)
                .read(json.replace('\'', '"').getBytes(UTF_8), Map.of()))
        .isEqualTo(FED);
  }

  @Test
  void smallValuesThatUnfoldWithoutEndAreRefused() {
    assertThat(reason("{'type': 'array', 'items': 'null'}", "80897a00"))
        .isEqualTo(Reason.TOO_LARGE);
    assertThat(reason("['null', 'R']", "02".repeat(100_000) + "00")).isEqualTo(Reason.TOO_LARGE);
    assertThat(reason("{'type': 'fixed', 'name': 'F', 'size': 2000000000}", "00"))
        .isEqualTo(Reason.TOO_LARGE);
    assertThat(reason("'string'", "8084af5f")).isEqualTo(Reason.UNREADABLE);
    assertThat(reason("'R'", "")).isIn(Reason.TOO_LARGE, Reason.UNREADABLE);
  }

  @Test
  void damageGivesAnEventOrAReasonAndLeavesTheReaderSound() {
    RegisteredEvents events = reader(LAURELS.replace("\"Event\"", "\"Fact\""));
    var random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 5_000; i++) {
      byte[] damaged = VALUE.clone();
      damaged[random.nextInt(5, damaged.length)] = (byte) random.nextInt();
      try {
        events.read(damaged, Map.of());
      } catch (BadEventException expected) {
        refused++;
      }
      assertThat(events.read(VALUE, Map.of())).isEqualTo(FED);
    }

    assertThat(refused).isBetween(500, 4_900);
  }
}
