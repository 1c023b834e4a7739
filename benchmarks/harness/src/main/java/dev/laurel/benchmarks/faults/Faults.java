package dev.laurel.benchmarks.faults;

import dev.laurel.benchmarks.rig.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Does one harm after another, and mends each a step or two later, so that they overlap. */
final class Faults {
  /** Every kind comes once in each round. */
  enum Kind {
    KILL,
    PAUSE,
    WIPE,
    REMOVE,
    ADD,
    KILL_BROKER,
    KILL_LEDGER,
    DEPLOY,
    REBUILD,
    IMPORT,
    GARBAGE
  }

  /** A Laurel instance and its data folder. */
  record Instance(Service service, Path data) {}

  private interface Mend {
    void run() throws Exception;
  }

  private record Due(int step, Mend mend) {}

  private final Random dice;
  private final Scratch scratch;
  private final Brokers brokers;
  private final List<Instance> instances;
  private final Instance spare;
  private final Service ledger;
  private final Operator operator;
  private final Load load;
  private final List<Kind> round = new ArrayList<>();
  private final List<Due> mends = new ArrayList<>();
  private final Map<Kind, Integer> done = new EnumMap<>(Kind.class);
  private int step;
  private int revived;

  /** The last of the instances is not running. */
  Faults(
      Random dice,
      Scratch scratch,
      Brokers brokers,
      List<Instance> instances,
      Service ledger,
      Operator operator,
      Load load) {
    this.dice = dice;
    this.scratch = scratch;
    this.brokers = brokers;
    this.instances = instances.subList(0, instances.size() - 1);
    this.spare = instances.get(instances.size() - 1);
    this.ledger = ledger;
    this.operator = operator;
    this.load = load;
  }

  void next() throws Exception {
    step++;
    mend(step);
    if (round.isEmpty()) {
      round.addAll(List.of(Kind.values()));
      Collections.shuffle(round, dice);
    }
    for (Kind kind : List.copyOf(round)) {
      String what = inflict(kind);
      if (what != null) {
        round.remove(kind);
        done.merge(kind, 1, Integer::sum);
        System.err.printf(
            Locale.ROOT, "%3d %s %s%n", count(), kind.name().toLowerCase(Locale.ROOT), what);
        return;
      }
    }
  }

  /** Returns what it was done to, or null if it cannot be done now. */
  private @Nullable String inflict(Kind kind) throws Exception {
    switch (kind) {
      case KILL, PAUSE, WIPE, REMOVE -> {
        List<Instance> up = instances.stream().filter(one -> one.service().isUp()).toList();
        return up.isEmpty() ? null : harm(kind, up.get(dice.nextInt(up.size())));
      }
      case ADD -> {
        if (spare.service().isUp()) {
          return null;
        }
        spare.service().start();
        mends.add(new Due(step + 3, spare.service()::stop));
        return spare.service().toString();
      }
      case KILL_BROKER -> {
        if (!brokers.areAllUp()) {
          return null;
        }
        int node = dice.nextInt(Brokers.COUNT);
        brokers.kill(node);
        later(() -> brokers.start(node));
        return "node " + node;
      }
      case KILL_LEDGER -> {
        ledger.kill();
        ledger.start();
      }
      case DEPLOY ->
          operator.run(
              "deploy", "--yes", "--no-forecast", operator.catalog(rule -> dice.nextInt(4) > 0));
      case REBUILD -> operator.run("rebuild");
      case IMPORT -> {
        Path file = scratch.folder("import").resolve("history.jsonl");
        load.writeHistory(file, dice);
        operator.run("send", file);
        load.imported();
      }
      case GARBAGE -> load.sendGarbage(dice);
    }
    return "";
  }

  private String harm(Kind kind, Instance instance) throws Exception {
    Service service = instance.service();
    if (kind == Kind.PAUSE) {
      service.pause(true);
      // Past its session and its transaction's timeout, so that it wakes as a zombie.
      mends.add(new Due(step + 2 + dice.nextInt(2), () -> service.pause(false)));
      return service.toString();
    }
    if (kind == Kind.REMOVE) {
      service.stop();
    } else {
      service.kill();
    }
    if (kind == Kind.WIPE) {
      Utils.delete(instance.data().toFile());
    }
    if (kind == Kind.KILL && dice.nextBoolean()) {
      service.start();
    } else {
      later(service::start);
    }
    return service.toString();
  }

  private void later(Mend mend) {
    mends.add(new Due(step + 1 + dice.nextInt(2), mend));
  }

  void mendAll() throws Exception {
    mend(Integer.MAX_VALUE);
  }

  private void mend(int upTo) throws Exception {
    for (Due due : List.copyOf(mends)) {
      if (due.step() <= upTo) {
        mends.remove(due);
        due.mend().run();
      }
    }
    for (Service service :
        Stream.concat(instances.stream().map(Instance::service), Stream.of(ledger)).toList()) {
      String lastWords = service.revive();
      if (lastWords != null) {
        revived++;
        System.err.println(lastWords);
      }
    }
  }

  int count() {
    return done.values().stream().mapToInt(Integer::intValue).sum();
  }

  Map<Kind, Integer> done() {
    return done;
  }

  /** How many processes had ended by themselves, and were started again. */
  int revived() {
    return revived;
  }
}
