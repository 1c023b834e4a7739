package dev.laurel.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Queues events for Kafka's producer, whose {@code send} compresses and can block on memory or
 * metadata. Only this buffer's own thread calls it, so the game's threads never wait.
 */
final class SendBuffer {
  /** Roughly the memory that an event takes beside its bytes, here and in the producer. */
  private static final int OVERHEAD_BYTES = 256;

  // Under load the thread finds work after each pause, so no sender pays for waking it.
  private static final long PAUSE_NANOS = 1_000_000;

  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final long maxBytes;
  private final Duration timeout;
  private final SendFailures failures;
  private final SendException full;
  private final Thread thread;
  private final AtomicLong releasedBytes = new AtomicLong();

  // Guarded by this.
  private List<PendingEvent> queue = new ArrayList<>();
  private long acceptedBytes;
  private long accepted;
  private long handedOver;
  private boolean asleep;
  private boolean closed;

  SendBuffer(
      Producer<byte[], byte[]> producer,
      String topic,
      long maxBytes,
      Duration timeout,
      SendFailures failures) {
    this.producer = producer;
    this.topic = topic;
    this.maxBytes = maxBytes;
    this.timeout = timeout;
    this.failures = failures;
    // Shared, because a stack trace for each refused event would slow the game's threads.
    full =
        new SendException(
            "The client's buffer of %,d bytes is full: Kafka is down, or slower than the game."
                .formatted(maxBytes),
            null);
    thread = new Thread(this::run, "laurel-client-" + topic);
    thread.setDaemon(true);
    thread.start();
  }

  CompletableFuture<Sent> add(byte[] key, byte[] value) {
    var pending = new PendingEvent(key, value);
    if (!offer(pending)) {
      pending.fail(full);
    }
    return pending.sent;
  }

  private synchronized boolean offer(PendingEvent pending) {
    if (closed) {
      throw new IllegalStateException("The client is closed.");
    }
    if (acceptedBytes - releasedBytes.get() + pending.bytes() > maxBytes) {
      return false;
    }
    acceptedBytes += pending.bytes();
    accepted++;
    queue.add(pending);
    if (asleep) {
      asleep = false;
      notifyAll();
    }
    return true;
  }

  /** Returns when every event added so far is stored or has failed. */
  void flush() {
    awaitHandover();
    producer.flush();
  }

  void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    try {
      awaitHandover();
    } finally {
      producer.close();
    }
  }

  private synchronized void awaitHandover() {
    if (Thread.currentThread().equals(thread) || failures.isListening()) {
      throw new IllegalStateException("A listener or callback cannot wait for its own client.");
    }
    try {
      for (long wanted = accepted; handedOver < wanted; ) {
        wait();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new SendException("Interrupted while events were still being sent.", interrupted);
    }
  }

  private void run() {
    for (List<PendingEvent> batch = next(0); batch != null; batch = next(batch.size())) {
      batch.forEach(this::handOver);
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  /** Null once the buffer is closed and empty. */
  private synchronized @Nullable List<PendingEvent> next(int finished) {
    handedOver += finished;
    notifyAll();
    while (queue.isEmpty() && !closed) {
      asleep = true;
      try {
        wait();
      } catch (InterruptedException notOurs) {
        // Only `close` ends this thread, or accepted events would be left unreported.
      }
    }
    List<PendingEvent> batch = queue;
    queue = new ArrayList<>(Math.min(batch.size(), 4096));
    return batch.isEmpty() ? null : batch;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the result.
  private void handOver(PendingEvent pending) {
    try {
      // Without this, each queued event would wait out the producer's timeout in turn.
      if (System.nanoTime() - pending.added > timeout.toNanos()) {
        throw new TimeoutException(
            "Kafka took no events for %,d ms.".formatted(timeout.toMillis()));
      }
      producer.send(new ProducerRecord<>(topic, pending.key, pending.value), pending);
    } catch (RuntimeException failure) {
      pending.onCompletion(null, failure);
    }
  }

  /** An event that Kafka has not yet acknowledged. */
  private final class PendingEvent implements Callback {
    private final byte[] key;
    private final byte[] value;
    private final long added = System.nanoTime();
    private final CompletableFuture<Sent> sent = new CompletableFuture<>();

    PendingEvent(byte[] key, byte[] value) {
      this.key = key;
      this.value = value;
    }

    long bytes() {
      return (long) key.length + value.length + OVERHEAD_BYTES;
    }

    @Override
    public void onCompletion(@Nullable RecordMetadata stored, @Nullable Exception failure) {
      releasedBytes.addAndGet(bytes());
      if (failure != null) {
        fail(failure);
      } else if (stored != null) {
        sent.complete(new Sent(value, stored.partition(), stored.offset()));
      }
    }

    void fail(Exception cause) {
      failures.report(value, cause);
      sent.completeExceptionally(cause);
    }
  }
}
