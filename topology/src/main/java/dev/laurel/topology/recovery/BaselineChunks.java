package dev.laurel.topology.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laurel.log.wire.Heartbeat;
import dev.laurel.topology.task.Appender;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * A stream of bytes in an events partition, so that every mirror of the log has it. Each chunk is a
 * header on a {@link Heartbeat}, which all readers pass over: a token, the chunk's number, and its
 * bytes.
 */
final class BaselineChunks {
  private static final String HEADER = "laurel.baseline";
  private static final int LARGEST_CHUNK = 256 * 1024;

  private BaselineChunks() {}

  static OutputStream output(String token, Appender events, int partition) {
    var chunks =
        new OutputStream() {
          private int number;

          @Override
          public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int length) {
            for (int done = 0; done < length; done += LARGEST_CHUNK) {
              byte[] head = head(token, number++);
              int size = Math.min(LARGEST_CHUNK, length - done);
              var chunk = ByteBuffer.allocate(head.length + size).put(head);
              chunk.put(bytes, from + done, size);
              events.append(
                  partition,
                  null,
                  Heartbeat.encode(),
                  List.of(new RecordHeader(HEADER, chunk.array())));
            }
          }
        };
    return new BufferedOutputStream(chunks, LARGEST_CHUNK);
  }

  /** It passes over all other records, and chunks that a mirror has copied twice. */
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes only an Enumeration.
  static InputStream input(String token, Iterator<ConsumerRecord<byte[], byte[]>> records) {
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          private int number;

          @Override
          public boolean hasMoreElements() {
            return records.hasNext();
          }

          @Override
          public InputStream nextElement() {
            byte[] head = head(token, number);
            while (records.hasNext()) {
              Header header = records.next().headers().lastHeader(HEADER);
              byte[] chunk = header == null ? null : header.value();
              if (chunk != null && Arrays.mismatch(chunk, head) == head.length) {
                number++;
                return new ByteArrayInputStream(chunk, head.length, chunk.length - head.length);
              }
            }
            return InputStream.nullInputStream();
          }
        });
  }

  private static byte[] head(String token, int number) {
    return (token + " " + number + " ").getBytes(UTF_8);
  }
}
