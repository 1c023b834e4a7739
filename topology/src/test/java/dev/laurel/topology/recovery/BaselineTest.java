package dev.laurel.topology.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laurel.engine.state.MemoryStore;
import dev.laurel.engine.state.Store;
import dev.laurel.log.command.StoredJson;
import dev.laurel.log.interpreter.AdmissionIndex;
import dev.laurel.log.interpreter.Position;
import dev.laurel.log.journal.Checkpoint;
import dev.laurel.schemas.wire.EraseHeader;
import dev.laurel.topology.recovery.BaselineFormat.Folded;
import dev.laurel.topology.recovery.BaselineFormat.Item;
import dev.laurel.topology.recovery.BaselineFormat.Kind;
import dev.laurel.topology.task.Appender;
import dev.laurel.topology.task.Publisher;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
  private static final Path GOLDEN = Path.of("src/test/resources/golden/baseline-v2.txt");

  private final MockProducer<byte[], byte[]> events =
      new MockProducer<>(true, null, new ByteArraySerializer(), new ByteArraySerializer());

  /** Deflaters differ, so the chunks are only read. The digest pins what is in them. */
  @Test
  void hasItsStoredForm() throws IOException {
    var writer = writer("c0de");
    for (Kind kind : Kind.values()) {
      writer.add(new Item(kind, bytes("ann"), bytes(kind.name()), List.of(EraseHeader.after(5))));
    }
    writer.endItems();
    writer.add(Folded.of(record(7, "fed")));
    var note = new Baseline(Baseline.VERSION, "c0de", List.of(writer.finish()), true);

    List<String> golden = Files.readAllLines(GOLDEN);
    assertThat(new String(StoredJson.write(note), UTF_8)).isEqualTo(golden.get(0));
    Stream<Header> stored =
        golden.stream()
            .skip(1)
            .map(hex -> new RecordHeader("laurel.baseline", HexFormat.of().parseHex(hex)));
    var reader = reader("c0de", stored.map(chunk -> record(0, "", chunk)));
    for (Kind kind : Kind.values()) {
      assertThat(reader.nextItem())
          .returns(kind, Item::kind)
          .returns(bytes(kind.name()), Item::value)
          .returns(List.of(EraseHeader.after(5)), Item::headers);
    }
    assertThat(reader.nextItem()).isNull();
    assertThat(reader.nextFolded()).isEqualTo(Folded.of(record(7, "fed")));
    assertThat(reader.nextFolded()).isNull();
    assertThat(note.digests()).containsExactly(reader.digest());
  }

  @Test
  void largeItemComesBackAmongRepeatsAndAnotherUpgradesChunks() throws IOException {
    var value = new byte[Publisher.LARGEST_VALUE];
    for (String token : List.of("cut-short", "whole")) {
      new Random(token.hashCode()).nextBytes(value);
      var writer = writer(token);
      writer.add(new Item(Kind.UNLOCK, bytes("ann"), value, List.of()));
      writer.endItems();
      writer.finish();
    }

    long count = chunks().count();
    assertThat(count).isGreaterThan(6);
    assertThat(reader("whole", chunks().flatMap(one -> Stream.of(one, one))).nextItem())
        .returns(value, Item::value);
    assertThatThrownBy(reader("whole", chunks().limit(count - 2))::nextItem)
        .isInstanceOf(EOFException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void copyOfTheLogIsBackfilledAsTheOriginalWouldBe(int seed) throws IOException {
    var random = new Random(seed);
    Store state = new MemoryStore();
    var admissions = new AdmissionIndex(state);
    var log = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    var copy = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    var copiedTo = new HashMap<Long, Long>();
    long offset = -1;
    for (int number = 0, command = 0; number < 3_000; number++) {
      // Commit markers leave gaps.
      offset += 1 + random.nextInt(3);
      log.add(record(offset, "e" + number));
      if (random.nextInt(20) == 0) {
        admissions.pointer(offset, command++);
      } else {
        admissions.note(offset, random.nextBoolean());
      }
      int repeats = random.nextInt(10) == 0 ? random.nextInt(5) : 0;
      for (int again = Math.max(0, number - repeats); again <= number; again++) {
        copy.add(record(copy.size(), "e" + again));
      }
      copiedTo.put(offset, copy.size() - 1L);
    }
    long backfilled = log.get(random.nextInt(log.size())).offset();
    admissions.backfill(1, new Position(backfilled, 9, 2));
    admissions.backfill(2, new Position());
    admissions.save();
    var checkpoint = new Checkpoint();
    checkpoint.advance(offset, 9);
    checkpoint.write(state);

    Store selected = new MemoryStore();
    state.scan(
        new byte[0],
        (key, value) -> selected.put(OffsetTranslation.concerns(key) ? key : bytes("-"), value));
    var translation = new OffsetTranslation(selected);
    var records = copy.iterator();
    for (var record : log) {
      translation.find(Folded.of(record), records);
    }
    Store translated = translation.finish();

    assertThat(admitted(copy, translated)).isEqualTo(admitted(log, state));
    assertThat(new AdmissionIndex(translated).backfills().values())
        .extracting(Position::offset)
        .containsExactly(copiedTo.get(backfilled), -1L);
    assertThat(Checkpoint.read(translated))
        .returns(copy.size() - 1L, Checkpoint::offset)
        .returns(9L, Checkpoint::receipt);
  }

  @Test
  void copyThatLacksARecordIsRefused() {
    var translation = new OffsetTranslation(new MemoryStore());

    assertThatThrownBy(
            () -> translation.find(Folded.of(record(0, "a")), List.of(record(0, "b")).iterator()))
        .isInstanceOf(EOFException.class);
  }

  /** Each record that a backfill would fold, with the command in force at it. */
  private static List<String> admitted(List<ConsumerRecord<byte[], byte[]>> log, Store state) {
    var admissions = new AdmissionIndex(state);
    return log.stream()
        .filter(one -> one.offset() < admissions.passedOver(one.offset()).first())
        .map(one -> new String(one.value(), UTF_8) + " " + admissions.commandAt(one.offset()))
        .toList();
  }

  private BaselineFormat.Writer writer(String token) {
    return new BaselineFormat.Writer(
        BaselineChunks.output(token, new Appender(events, "zoo.events"), 0));
  }

  private Stream<ConsumerRecord<byte[], byte[]>> chunks() {
    return events.history().stream().map(sent -> record(0, "", sent.headers().toArray()));
  }

  private static BaselineFormat.Reader reader(
      String token, Stream<ConsumerRecord<byte[], byte[]>> records) {
    return new BaselineFormat.Reader(BaselineChunks.input(token, records.iterator()));
  }

  private static ConsumerRecord<byte[], byte[]> record(
      long offset, String value, Header... headers) {
    return new ConsumerRecord<>(
        "zoo.events",
        0,
        offset,
        9,
        TimestampType.LOG_APPEND_TIME,
        0,
        0,
        null,
        bytes(value),
        new RecordHeaders(headers),
        Optional.empty());
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
