package dev.laurel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** The files that docs/operations.md gives its reader. */
public final class Guide {
  private Guide() {}

  public static Path save(String name, Path folder) throws IOException {
    String page = Files.readString(Path.of("../docs/operations.md"));
    String text = page.split(" file=" + name + "\n", 2)[1].split("```", 2)[0];
    return Files.writeString(folder.resolve(name), text);
  }

  /** What its script asks {@code kafka-acls.sh} for. */
  public static List<AclBinding> acls(Path folder, String game, String consumer)
      throws IOException, InterruptedException {
    Path tool = Files.writeString(folder.resolve("kafka-acls.sh"), "#!/bin/sh\necho \"$@\"\n");
    Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    var script = new ProcessBuilder("sh", save("acls.sh", folder).toString(), game, consumer);
    script.environment().merge("PATH", folder + ":", (path, first) -> first + path);
    return output(script).lines().flatMap(line -> acls(List.of(line.split(" "))).stream()).toList();
  }

  private static List<AclBinding> acls(List<String> words) {
    String kind =
        List.of("--topic", "--group", "--transactional-id").stream()
            .filter(words::contains)
            .findAny()
            .orElseThrow();
    var resource =
        new ResourcePattern(
            ResourceType.fromString(kind.substring(2).replace('-', '_')),
            after(words, kind),
            PatternType.valueOf(after(words, "--resource-pattern-type").toUpperCase(Locale.ROOT)));
    var acls = new ArrayList<AclBinding>();
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).equals("--operation")) {
        var operation = AclOperation.fromString(words.get(i + 1).replace("Configs", "_Configs"));
        String user = after(words, "--allow-principal");
        acls.add(
            new AclBinding(
                resource, new AccessControlEntry(user, "*", operation, AclPermissionType.ALLOW)));
      }
    }
    return acls;
  }

  private static String after(List<String> words, String option) {
    return words.get(words.indexOf(option) + 1);
  }

  /** What a program prints that must succeed. */
  public static String output(ProcessBuilder program) throws IOException, InterruptedException {
    Process process = program.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
