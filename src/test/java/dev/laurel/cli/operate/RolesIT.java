package dev.laurel.cli.operate;

import static dev.laurel.log.kafka.KafkaFutures.await;
import static dev.laurel.topology.LiveGame.patiently;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.laurel.broker.SecureBroker;
import dev.laurel.cli.Cli;
import dev.laurel.cli.Guide;
import dev.laurel.cli.LaurelProcess;
import dev.laurel.cli.terminal.Failure;
import dev.laurel.client.LaurelClient;
import dev.laurel.client.SendException;
import dev.laurel.http.ApiClient;
import dev.laurel.log.kafka.LogReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One game's life on a broker with TLS, SASL and just the ACLs that the guide gives each role. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RolesIT {
  private static final String CATALOG =
      """
      game: zoo
      settle: 100ms
      events:
        fed: {}
        raced: {}
      achievements:
        keeper: {event: fed, reward: {coins: 5}}
        first: {event: raced, first: 1}
      """;
  private static final List<String> USERS =
      List.of("service", "game", "operator", "rewards", "analyst", "viewer", "recovery", "nobody");

  @TempDir private static Path folder;
  private static SecureBroker broker;
  private static Admin admin;
  private static List<AclBinding> acls;
  private static Path catalog;
  private static LaurelProcess service;

  @BeforeAll
  static void start() throws Exception {
    broker = new SecureBroker(folder, USERS);
    admin = Admin.create(broker.asAdministrator());
    acls = Guide.acls(folder, "zoo", "webhook-");
    await(admin.createAcls(acls).all());
    awaitAcls(acls.size());
    catalog = Files.writeString(folder.resolve("zoo.yaml"), CATALOG);
    service =
        LaurelProcess.start(
            "run",
            "--catalog=" + catalog,
            "--partitions=2",
            "--threads=1",
            "--http-port=0",
            "--data=" + folder.resolve("data"),
            "--command-config=" + file(broker.as("service")));
    service.awaitOutput("ready");
  }

  @AfterAll
  static void stop() throws IOException {
    service.close();
    admin.close();
    broker.close();
  }

  @Test
  @Order(1)
  void gameServerSendsAndAViewerSeesWhatTheServiceMadeOfIt() throws IOException {
    try (var client = LaurelClient.builder("zoo").kafkaSettings(broker.as("game")).connect()) {
      client.send("ann", "fed", Map.of()).join();
      client.send("ann", "raced", Map.of()).join();
    }

    patiently().until(() -> tail("unlocks").contains("first"));
    assertThat(tail("unlocks")).contains("ann", "keeper");
    assertThat(tail("rejects") + tail("notices")).doesNotContain("UNREADABLE");
    var api = new ApiClient(service.out().strip().replaceFirst(".* ", ""));
    assertThat(api.json("/v1/players/ann/achievements").toString()).contains("keeper");
  }

  @Test
  @Order(2)
  void operatorDeploysImportsAndGrants() throws IOException {
    Files.writeString(catalog, CATALOG + "  fan: {event: fed}\n");
    Path past =
        Files.writeString(
            folder.resolve("past.csv"),
            "id,player,type,time\ne1,bob,fed,1700000000\ne2,dee,fed,1700000000\n");

    succeed("operator", "deploy", catalog, "--yes", "--wait");
    succeed("operator", "send", "--wait", past);
    succeed("operator", "grant", "--player=cy", "--achievement=fan", "--reason=ticket", "--wait");

    assertThat(succeed("operator", "status")).contains("laurel-");
    assertThat(tail("unlocks")).contains("bob", "cy", "fan");
    assertThat(succeed("operator", "set-aside", "--player=dee", "--event=e2", "--even-if-folded"))
        .startsWith("Set partition");
  }

  @Test
  @Order(3)
  void rewardConsumerPaysAndAnOperatorSeesWhatIsParked() throws IOException {
    var paid = new AtomicInteger();
    var shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    shop.createContext(
        "/",
        exchange -> {
          paid.incrementAndGet();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    shop.start();
    try {
      Path secret = Files.writeString(folder.resolve("secret"), "whsec_" + "A".repeat(32));
      String url = "http://127.0.0.1:" + shop.getAddress().getPort();
      succeed(
          "rewards",
          "connect",
          "webhook",
          url,
          "--secret-file",
          secret,
          "--notices=revoked",
          "--exit");
    } finally {
      shop.stop(0);
    }

    // Two of them are dee's, whose event was set aside only after it had been folded.
    assertThat(paid).hasValue(8);
    succeed("operator", "connect", "parked", "--resend");
  }

  @Test
  @Order(4)
  void analystExportsAndExplains() throws IOException {
    assertThat(succeed("analyst", "export", "events", "--to=-")).contains("ann", "bob");
    assertThat(succeed("analyst", "export", "unlocks", "--to=-")).contains("keeper");
    assertThat(succeed("analyst", "export", "progress", "--to=-")).contains("keeper");
    assertThat(succeed("analyst", "explain", "--player=ann")).contains("keeper");
    succeed("analyst", "plan", catalog);
    assertThat(succeed("analyst", "status")).contains("laurel-");
    succeed("analyst", "export", "events", "--to=topic:zoo.export.events");
  }

  @ParameterizedTest
  @Order(5)
  @CsvSource({
    "game, zoo.commands zoo.unlocks laurel.zoo-players-changelog, zoo.commands zoo.events zoo.unlocks",
    "rewards, zoo.commands zoo.events zoo.unlocks, zoo.commands zoo.events",
    "viewer, zoo.commands zoo.events zoo.unlocks, zoo.commands zoo.events",
    "analyst, zoo.commands zoo.events zoo.unlocks laurel.zoo-players-changelog, laurel.zoo-contributions",
    "operator, zoo.unlocks laurel.zoo-players-changelog, laurel.zoo-contributions",
  })
  void roleCannotWriteOrReadWhatIsAnothers(String user, String unwritable, String unreadable) {
    var text = new StringSerializer();
    try (var producer = new KafkaProducer<>(broker.as(user), text, text)) {
      for (String topic : unwritable.split(" ", -1)) {
        assertThatThrownBy(() -> await(producer.send(new ProducerRecord<>(topic, "forged"))))
            .as(topic)
            .extracting(refused -> Failure.of(refused).getMessage())
            .asString()
            .contains("Not authorized");
      }
    }
    for (String topic : unreadable.split(" ", -1)) {
      assertThatThrownBy(
              () -> {
                try (var reader = new LogReader(broker.as(user), topic)) {
                  reader.poll(Duration.ofMinutes(1), record -> {});
                }
              })
          .as(topic)
          .isInstanceOf(TopicAuthorizationException.class);
    }
  }

  @Test
  @Order(6)
  void missingAclIsNamed() throws IOException {
    assertThat(refusal(broker.as("game"), "deploy", catalog, "--yes")).contains("ACLs", "commands");
    assertThat(refusal(broker.as("viewer"), "status")).contains("ACLs", "zoo.commands");
    assertThat(refusal(broker.as("analyst"), "erase", "ann", "--reason=x"))
        .contains("ACLs", "zoo.commands");
    assertThat(refusal(broker.as("nobody"), run())).contains("ACLs", "create zoo.");
    assertThatThrownBy(LaurelClient.builder("zoo").kafkaSettings(broker.as("nobody"))::connect)
        .isInstanceOf(SendException.class)
        .hasMessageContainingAll("zoo.events", "Authorization");
  }

  @Test
  @Order(7)
  void wrongLoginOrCertificateIsExplained() throws IOException {
    var settings = new HashMap<>(broker.as("viewer"));
    String login = (String) settings.get("sasl.jaas.config");
    settings.put("sasl.jaas.config", login.replace("tiger", "tiger-tiger"));
    assertThat(refusal(settings, "tail", "unlocks")).contains("refused the login");

    settings.put("sasl.jaas.config", login.replace("password=", "password=x "));
    assertThat(refusal(settings, "tail", "unlocks")).contains("sasl.jaas.config", "malformed");

    settings.put("sasl.jaas.config", login);
    settings.keySet().removeIf(name -> name.startsWith("ssl.truststore"));
    assertThat(refusal(settings, "tail", "unlocks")).contains("TLS", "truststore");
  }

  @Test
  @Order(8)
  void settingsAsWindowsSavesThemWork() throws IOException {
    Path settings = file(broker.as("viewer"));
    Files.writeString(settings, "\uFEFF" + Files.readString(settings).replace("\n", "\r\n"));

    Cli tail =
        Cli.run("tail", "unlocks", "--from-beginning", "--exit", "--command-config", settings);

    assertThat(tail.out()).as(tail.err()).contains("ann");
  }

  @Test
  @Order(9)
  void serviceLackedNothingAndOnlyRecoveryMayRecover() throws Exception {
    var purged = Map.of(new TopicPartition("laurel.zoo-contributions", 0), OffsetSpec.earliest());
    patiently()
        .until(
            () -> await(admin.listOffsets(purged).all()).values().iterator().next().offset() > 0);
    service.stop();
    assertThat(service.err()).doesNotContain("ACLs", "may delete", "Going back");

    assertThat(refusal(broker.as("operator"), "recover", "--yes")).contains("ACLs", "laurel.zoo-");
    succeed("recovery", "recover", "--yes");
  }

  @Test
  @Order(10)
  void serviceThatMayNotJoinItsGroupSaysSoAndExits() throws IOException {
    List<AclBindingFilter> lost =
        acls.stream()
            .filter(acl -> acl.pattern().name().equals("laurel.zoo"))
            .map(AclBinding::toFilter)
            .toList();
    await(admin.deleteAcls(lost).all());
    awaitAcls(acls.size() - lost.size());

    assertThat(refusal(broker.as("service"), run())).contains("ACLs", "group", "laurel.zoo");
  }

  private static Object[] run() {
    return new Object[] {
      "run", "--catalog", catalog, "--http-port=0", "--data", folder.resolve("other")
    };
  }

  private static void awaitAcls(int count) {
    patiently()
        .until(() -> await(admin.describeAcls(AclBindingFilter.ANY).values()).size() == count);
  }

  private static String tail(String topic) throws IOException {
    return succeed("viewer", "tail", topic, "--from-beginning", "--exit");
  }

  private static String succeed(String user, Object... command) throws IOException {
    Cli result = laurel(broker.as(user), command);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  private static String refusal(Map<String, Object> settings, Object... command)
      throws IOException {
    Cli result = laurel(settings, command);
    assertThat(result.exitCode()).isNotZero();
    assertThat(result.err()).hasLineCount(1).doesNotContain("lily", "Exception");
    return result.err();
  }

  private static Cli laurel(Map<String, Object> settings, Object... command) throws IOException {
    return Cli.run(
        Stream.concat(Stream.of(command), Stream.of("--command-config", file(settings))).toArray());
  }

  private static Path file(Map<String, Object> settings) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "client", ".properties"),
        settings.entrySet().stream().map(Object::toString).collect(joining("\n")));
  }
}
