package dev.laurel.cli.connect;

import static dev.laurel.limits.Edge.list;
import static dev.laurel.limits.Edge.refuseIf;

import dev.laurel.cli.StubRegistry;
import dev.laurel.limits.Edge;
import dev.laurel.limits.Limit;
import dev.laurel.log.command.Command;
import dev.laurel.log.command.Commands;
import dev.laurel.log.command.SchemaVerdicts;
import dev.laurel.schemas.RegisteredSchema;
import dev.laurel.schemas.SchemaRegistry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

class RegistryLimitsIT {
  private static final String RECORD = "{\"type\":\"record\",\"name\":\"%s\",\"fields\":[%s]}";

  @AutoClose private final StubRegistry stub = new StubRegistry();
  private final SchemaRegistry registry = SchemaRegistry.in(Map.of(SchemaRegistry.URL, stub.url()));

  RegistryLimitsIT() throws IOException {}

  private void find(Map<String, ?> answer) {
    stub.put("/schemas/ids/1", answer);
    RegisteredSchema found = registry.find(1);
    refuseIf(found instanceof RegisteredSchema.Unusable, found);
  }

  @Limit("a schema in a registry")
  void schemaSize(Edge edge) throws Exception {
    int bare = RECORD.formatted("", "").length();
    edge.upTo(10_000_000)
        .refuses(
            "262,144", n -> find(Map.of("schema", RECORD.formatted("R".repeat(n - bare), ""))));
  }

  @Limit("schemas that one refers to")
  void references(Edge edge) throws Exception {
    edge.refuses(
        "over 100 others",
        n -> {
          for (int i = 0; i < n; i++) {
            stub.put("/subjects/s/versions/" + i, Map.of("schema", RECORD.formatted("R" + i, "")));
          }
          String fields = list(n, i -> "{\"name\":\"f%d\",\"type\":\"R%<d\"}".formatted(i));
          var references =
              IntStream.range(0, n).mapToObj(i -> Map.of("subject", "s", "version", i)).toList();
          find(Map.of("schema", RECORD.formatted("Top", fields), "references", references));
        });
  }

  @Limit("unknown schema ids in 10 s")
  void unknownIds(Edge edge) throws Exception {
    edge.refuses(
        "was not looked up",
        n -> {
          var commands = new Commands(List.of(new Command.Encode(0, "a", false, Map.of("00", 1))));
          for (int id = 0; id < n; id++) {
            if (commands.encodings().verdict(id, 0) == null) {
              commands = commands.followedBy(SchemaVerdicts.next(commands, registry, id, 0));
            }
          }
          var last = (Command.RefuseSchema) commands.latest();
          refuseIf(last.id() == Command.RefuseSchema.ANY, last.why());
        });
  }
}
