package dev.laurel.log.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.laurel.engine.event.Attributes;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.Problem;
import dev.laurel.engine.event.Reason;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.schemas.Encoding;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;

class EventDecoderTest {
  private static final Event FULL =
      event(
          Map.of(
              "item",
              "bañana 🍌",
              "amount",
              -3L,
              "weight",
              0.25,
              "ripe",
              true,
              "tags",
              List.of("a", 1L, 2.5, false)));

  private final EventDecoder decoder = new EventDecoder();

  @Test
  void avroAndJsonGiveTheSameEvent() {
    String json =
        """
        {"id": "e1", "player": "ann", "type": "fed", "time": "1969-12-31T23:59:59Z",
         "item": "bañana 🍌", "amount": -3, "weight": 0.25, "ripe": true,
         "tags": ["a", 1, 2.5, false]}""";

    assertThat(decoder.decode(AvroForms.encode(FULL))).isEqualTo(FULL);
    assertThat(decoder.decode(json.getBytes(UTF_8))).isEqualTo(FULL);
  }

  @Test
  void readsWhatAvroItselfWritesInBlocks() throws IOException {
    var attributes = new HashMap<String, Object>();
    for (long i = 0; i < 900; i++) {
      attributes.put("name" + i, List.of(i, "x".repeat((int) i % 90)));
    }
    var avro = AvroForms.toAvro(event(attributes));
    var out = new ByteArrayOutputStream();
    out.write(AvroForms.encode(FULL), 0, Encoding.SINGLE_OBJECT_HEADER);
    var blocks = new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(out, null);
    new SpecificDatumWriter<>(dev.laurel.schemas.Event.class).write(avro, blocks);
    blocks.flush();

    assertThat(decoder.decode(out.toByteArray())).isEqualTo(event(attributes));
  }

  @Test
  void playerThatIsNotUtf8IsUnreadableInAvroAsInJson() {
    String avro = new String(AvroForms.encode(FULL), ISO_8859_1).replace("ann", "Zoë");
    String json = "{\"player\": \"Zoë\"}";

    assertThat(problem(avro.getBytes(ISO_8859_1)).detail()).contains("not UTF-8");
    assertThat(problem(json.getBytes(ISO_8859_1)).detail()).contains("not UTF-8");
  }

  @Test
  void replacementCharacterThatWasSentIsKept() {
    Event event = event(Map.of("item", "a\uFFFD"));

    assertThat(decoder.decode(AvroForms.encode(event))).isEqualTo(event);
  }

  @Test
  void nullsAreLeftOut() {
    var attributes = new HashMap<String, Object>();
    attributes.put("gone", null);
    attributes.put("list", Arrays.asList(null, 1L));

    assertThat(decoder.decode(AvroForms.encode(event(attributes))))
        .isEqualTo(event(Map.of("list", List.of(1L))));
  }

  @Test
  void avroCutAnywhereOrLengthenedIsUnreadable() {
    byte[] whole = AvroForms.encode(FULL);
    for (int length = 0; length <= whole.length + 1; length++) {
      if (length != whole.length) {
        assertThat(problem(Arrays.copyOf(whole, length)).reason()).isEqualTo(Reason.UNREADABLE);
      }
    }
  }

  @Test
  void damageGivesAnEventOrAReasonAndLeavesTheDecoderSound() {
    var random = new Random(1);
    byte[] whole = AvroForms.encode(FULL);
    int refused = 0;
    for (int i = 0; i < 50_000; i++) {
      byte[] damaged = whole.clone();
      for (int hits = 1 + random.nextInt(4); hits > 0; hits--) {
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      }
      try {
        decoder.decode(damaged);
      } catch (BadEventException expected) {
        refused++;
      }
    }

    assertThat(refused).isBetween(10_000, 49_000);
    assertThat(decoder.decode(whole)).isEqualTo(FULL);
  }

  @Test
  void eachKindOfForeignRecordIsNamed() {
    byte[] otherSchema = AvroForms.encode(FULL);
    otherSchema[5]++;

    assertThat(problem(null).detail()).contains("no value");
    assertThat(problem(otherSchema).detail()).contains("event.avsc");
    assertThat(problem(new byte[] {0, 0, 7}).detail()).contains("schema registry");
    assertThat(problem(new byte[2 << 20]).reason()).isEqualTo(Reason.TOO_LARGE);
  }

  @Test
  void avroMeetsTheSameLimitsAsJson() {
    byte[] nobody = AvroForms.encode(new Event("e1", "", "fed", 0, Attributes.NONE));
    byte[] huge = AvroForms.encode(event(Map.of("text", "x".repeat(300_000))));

    assertThat(problem(nobody).reason()).isEqualTo(Reason.BROKEN_ENVELOPE);
    assertThat(problem(huge).reason()).isEqualTo(Reason.TOO_LARGE);
  }

  private Problem problem(byte[] value) {
    return catchThrowableOfType(BadEventException.class, () -> decoder.decode(value)).problem();
  }

  private static Event event(Map<String, Object> attributes) {
    return new Event("e1", "ann", "fed", -1000, Attributes.of(attributes));
  }
}
