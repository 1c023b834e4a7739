package dev.laurel.offline.scratch;

import dev.laurel.engine.state.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A temporary database for what outgrows the heap. It is made on first use, so a small replay never
 * loads RocksDB, and removed on closing or when the process is told to stop.
 */
public final class Scratch implements AutoCloseable {
  private final Path parent;
  private final Thread onShutdown = new Thread(this::remove, "laurel-scratch");
  // Closing RocksDB while another thread is inside it crashes the process.
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();
  private volatile @Nullable ScratchDatabase database;
  private @Nullable Path folder;
  private boolean closed;

  public Scratch(Path parent) {
    this.parent = parent;
  }

  /** A part of it, by a number below 65,536. */
  public Store store(int number) {
    return new ScratchStore(this, number);
  }

  <T extends @Nullable Object> T use(Function<ScratchDatabase, T> work) {
    inUse.readLock().lock();
    try {
      ScratchDatabase open = database;
      return work.apply(open == null ? open() : open);
    } finally {
      inUse.readLock().unlock();
    }
  }

  public void run(Consumer<ScratchDatabase> work) {
    use(
        open -> {
          work.accept(open);
          return open;
        });
  }

  private synchronized ScratchDatabase open() {
    if (closed) {
      throw new ScratchException("The replay was stopped.");
    }
    try {
      if (folder == null) {
        folder = Files.createTempDirectory(parent, "laurel-replay-");
        Runtime.getRuntime().addShutdownHook(onShutdown);
      }
    } catch (IOException failure) {
      throw new ScratchException(parent, failure);
    }
    if (database == null) {
      database = new ScratchDatabase(folder);
    }
    return database;
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and will find nothing left to remove.
    }
  }

  private void remove() {
    inUse.writeLock().lock();
    try {
      closed = true;
      if (database != null) {
        database.close();
        database = null;
      }
      if (folder != null) {
        delete(folder);
        folder = null;
      }
    } finally {
      inUse.writeLock().unlock();
    }
  }

  private static void delete(Path folder) {
    try {
      Utils.delete(folder.toFile());
    } catch (IOException failure) {
      throw new ScratchException("Cannot remove " + folder + ": " + failure.getMessage());
    }
  }
}
