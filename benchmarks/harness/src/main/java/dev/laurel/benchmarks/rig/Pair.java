package dev.laurel.benchmarks.rig;

import dev.laurel.benchmarks.workload.Workload;
import dev.laurel.schemas.Topics;
import dev.laurel.topology.setup.Instances;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;

/** Instances 1 and 2 of a game, each the other's standby. */
public final class Pair implements AutoCloseable {
  // Longer than the minute after which an instance that has caught up gets its share.
  private static final Duration TO_SHARE = Duration.ofSeconds(90);

  private final Rig rig;
  private final Workload workload;
  private final Path settings;
  private final List<Path> folders;
  private final Child[] instances;
  private final Admin admin;

  /** Returns once they share the partitions. */
  public Pair(Rig rig, Scratch scratch, Workload workload)
      throws IOException, InterruptedException {
    this.rig = rig;
    this.workload = workload;
    settings =
        Files.writeString(
            scratch.folder("settings").resolve("standby.properties"), "num.standby.replicas=1\n");
    folders = List.of(scratch.folder("one"), scratch.folder("two"));
    instances = new Child[] {start(1), start(2)};
    admin = Admin.create(rig.cluster());
    awaitSharing();
  }

  public Child instance(int number) {
    return instances[number - 1];
  }

  /** For one that has ended. Returns once it has its share again. */
  public void restart(int number) throws IOException, InterruptedException {
    instances[number - 1] = start(number);
    awaitSharing();
  }

  private Child start(int number) throws IOException {
    return rig.startIn(folders.get(number - 1), workload, "--command-config=" + settings);
  }

  private void awaitSharing() throws IOException, InterruptedException {
    for (Child instance : instances) {
      instance.awaitReady();
    }
    long deadline = System.nanoTime() + TO_SHARE.toNanos();
    try (var group = new Instances(rig.cluster(), new Topics(workload.game()))) {
      while (!isShared(group.running(admin))) {
        if (System.nanoTime() > deadline) {
          throw new BenchmarkException("The instances do not share: " + group.running(admin));
        }
        Thread.sleep(200);
      }
    }
  }

  private static boolean isShared(List<Instances.Member> members) {
    return members.size() == 2
        && members.stream().allMatch(one -> one.partitions().size() >= Rig.PARTITIONS / 3)
        && members.stream().mapToInt(one -> one.partitions().size()).sum() == Rig.PARTITIONS;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
