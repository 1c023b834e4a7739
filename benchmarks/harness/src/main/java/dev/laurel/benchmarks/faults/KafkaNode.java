package dev.laurel.benchmarks.faults;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;

/** One node of a cluster, from a file of its settings, until standard input ends. */
public final class KafkaNode {
  private KafkaNode() {}

  public static void main(String[] args) throws Exception {
    Properties settings = Utils.loadProps(args[0]);
    String log = settings.getProperty("log.dirs");
    if (!Files.exists(Path.of(log, "meta.properties"))) {
      new Formatter()
          .setNodeId(Integer.parseInt(settings.getProperty("node.id")))
          .setClusterId(args[1])
          .setControllerListenerName("CONTROLLER")
          .addDirectory(log)
          .setMetadataLogDirectory(log)
          .run();
    }
    new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM).startup();
    System.out.println("ready");
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(0);
  }
}
