package dev.laurel.offline.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.laurel.engine.event.BadEventException;
import dev.laurel.engine.event.Event;
import dev.laurel.engine.event.JsonEvents;
import dev.laurel.formats.avro.AvroForms;
import dev.laurel.formats.json.JsonItems;
import dev.laurel.log.decode.EntryReader;
import dev.laurel.log.decode.EventDecoder;
import dev.laurel.log.wire.Entry;
import dev.laurel.log.wire.Heartbeat;
import dev.laurel.log.wire.Pointer;
import dev.laurel.schemas.Encoding;
import dev.laurel.schemas.Topics;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** What anyone who may send events can put before Laurel. */
@Timeout(90)
class RecordsFuzzTest {
  private final EntryReader entries =
      new EntryReader(new Topics("zoo"), 0, upTo -> Samples.COMMANDS);
  private final EventDecoder decoder = new EventDecoder();
  private final JsonEvents json = new JsonEvents();

  static Stream<byte[]> records() throws IOException {
    byte[] avro = AvroForms.encode(Samples.RACE);
    byte[] text = Samples.JSON.getBytes(UTF_8);
    var own =
        new String(Samples.file("../log/src/test/resources/golden/own-records-v1.hex"), UTF_8);
    return Stream.of(
        avro,
        text,
        new Encoding.Registered(1).reframe(avro),
        registered(2, text),
        registered(3, Samples.foreignRace()),
        new Pointer(0, "00ff").encode(),
        Heartbeat.encode(),
        HexFormat.of().parseHex(own.lines().toList().get(3)));
  }

  private static byte[] registered(int id, byte[] body) {
    return ByteBuffer.allocate(5 + body.length).put((byte) 0).putInt(id).put(body).array();
  }

  /** The bytes are the record's value, and each of the headers that Laurel reads. */
  @MethodSource("records")
  @FuzzTest
  void record(byte[] bytes) {
    var record = new ConsumerRecord<byte[], byte[]>("zoo.events", 0, 0, null, bytes);
    record.headers().add("laurel.result", bytes).add("laurel.import", bytes);

    Entry entry = entries.read(record);

    if (entry instanceof Entry.Unreadable unreadable) {
      Oracle.requireClear(unreadable.problem().detail());
    } else if (entry instanceof Entry.Played played) {
      accept(played.event());
    }
  }

  static Stream<byte[]> bodies() {
    return Samples.texts("%s", "[%s,\n%<s]", "\uFEFF%s\r\n# again\n%<s,\n", "%s%<s")
        .map(form -> new String(form, UTF_8).formatted(Samples.JSON).getBytes(UTF_8));
  }

  @MethodSource("bodies")
  @FuzzTest
  void httpBody(byte[] bytes) {
    var items = new JsonItems(bytes, bytes.length, 100);
    for (int i = 0; i < items.size(); i++) {
      Event event;
      try {
        event = items.read(i, json);
      } catch (BadEventException refused) {
        Oracle.requireClear(refused.problem().detail());
        continue;
      }
      accept(event);
    }
  }

  /** Laurel writes an accepted event again, to copy it to its partition or to store it. */
  private void accept(Event event) {
    Samples.play(Samples.CATALOG, List.of(event, decoder.decode(AvroForms.encode(event))));
  }
}
