package dev.laurel.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A broker on loopback whose users come by TLS, log in with SASL, and may do what ACLs allow. */
public final class SecureBroker implements AutoCloseable {
  /** Every user's. */
  public static final String PASSWORD = "tiger-lily";

  private static final String STORE_PASSWORD = "snapdragon";
  private static final String MODULE =
      "org.apache.kafka.common.security.plain.PlainLoginModule required";

  private final String address = BrokerSettings.HOST + ":" + TestBroker.freePort();
  private final Path keys;
  private final Path certificate;
  private final EmbeddedBroker broker;

  public SecureBroker(Path folder, Collection<String> users)
      throws IOException, InterruptedException {
    keys = folder.resolve("broker.p12");
    keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1");
    certificate = Files.writeString(folder.resolve("broker.pem"), keytool("-exportcert", "-rfc"));
    broker = EmbeddedBroker.start(folder.resolve("kafka"), 0, settings -> secure(settings, users));
  }

  private void secure(Map<String, String> settings, Collection<String> users) {
    for (String listeners : List.of("listeners", "advertised.listeners")) {
      settings.merge(listeners, ",SASL_SSL://" + address, String::concat);
    }
    var logins = new StringBuilder(MODULE);
    users.forEach(user -> logins.append(" user_%s=\"%s\"".formatted(user, PASSWORD)));
    settings.put("listener.name.sasl_ssl.plain.sasl.jaas.config", logins + ";");
    settings.put(
        "listener.security.protocol.map",
        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL");
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put("ssl.keystore.location", keys.toString());
    settings.put("ssl.keystore.password", STORE_PASSWORD);
    settings.put("ssl.keystore.type", "PKCS12");
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    // The broker itself, and the test as its administrator, use the plain listener.
    settings.put("super.users", "User:ANONYMOUS");
  }

  private String keytool(String... arguments) throws IOException, InterruptedException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of(arguments));
    command.addAll(List.of("-keystore", keys.toString(), "-storepass", STORE_PASSWORD));
    Process keytool = new ProcessBuilder(command).start();
    String printed = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(printed).isZero();
    return printed;
  }

  public Map<String, Object> asAdministrator() {
    return broker.clientSettings();
  }

  public Map<String, Object> as(String user) {
    return Map.of(
        "bootstrap.servers",
        address,
        "security.protocol",
        "SASL_SSL",
        "sasl.mechanism",
        "PLAIN",
        "sasl.jaas.config",
        "%s username=\"%s\" password=\"%s\";".formatted(MODULE, user, PASSWORD),
        "ssl.truststore.type",
        "PEM",
        "ssl.truststore.location",
        certificate.toString());
  }

  @Override
  public void close() {
    broker.close();
  }
}
