package dev.laurel;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.specific.AvroGenerated;
import org.junit.jupiter.api.Test;

/** Which part may use which. */
class LayoutTest {
  private static final JavaClasses LAUREL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/benchmarks/"))
          .importPackages("dev.laurel");

  private static final String[] JAVA = {"java..", "org.jspecify.."};

  @Test
  void modulesUseOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInAnyPackage("dev.laurel..")
        .layer("schemas")
        .definedBy("dev.laurel.schemas..")
        .layer("engine")
        .definedBy("dev.laurel.engine..")
        .layer("formats")
        .definedBy("dev.laurel.formats..")
        .layer("log")
        .definedBy("dev.laurel.log..")
        .layer("offline")
        .definedBy("dev.laurel.offline..")
        .layer("testkit")
        .definedBy("dev.laurel.testkit..")
        .layer("topology")
        .definedBy("dev.laurel.topology..")
        .layer("client")
        .definedBy("dev.laurel.client..")
        .layer("rewards")
        .definedBy("dev.laurel.rewards..")
        .layer("sinks")
        .definedBy("dev.laurel.ledger..", "dev.laurel.webhook..")
        .layer("converter")
        .definedBy("dev.laurel.converter..")
        .whereLayer("converter")
        .mayOnlyAccessLayers("schemas")
        .whereLayer("schemas")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayNotAccessAnyLayer()
        .whereLayer("formats")
        .mayOnlyAccessLayers("engine", "schemas")
        .whereLayer("log")
        .mayOnlyAccessLayers("engine", "schemas", "formats")
        .whereLayer("testkit")
        .mayOnlyAccessLayers("engine", "schemas", "formats", "log")
        .whereLayer("offline")
        .mayOnlyAccessLayers("engine", "schemas", "formats", "log")
        .whereLayer("topology")
        .mayOnlyAccessLayers("engine", "schemas", "formats", "log", "offline")
        .whereLayer("client")
        .mayOnlyAccessLayers("schemas")
        .whereLayer("rewards")
        .mayOnlyAccessLayers("schemas")
        .whereLayer("sinks")
        .mayOnlyAccessLayers("schemas", "rewards")
        .check(LAUREL);
  }

  @Test
  void nothingDependsOnTheCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.laurel.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.laurel.cli..")
        .check(LAUREL);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.laurel.(**)").should().beFreeOfCycles().check(LAUREL);
  }

  @Test
  void onlyOnePackageLeansOnTheInternalsOfKafkaStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.laurel.topology.internals")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka.streams..internals..")
        .check(LAUREL);
  }

  @Test
  void onlyTheTopologyUsesKafkaStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.laurel.topology..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka.streams..")
        .check(LAUREL);
  }

  @Test
  void noPackageHasOverThirtyFiles() {
    assertThat(topLevelClasses().collect(groupingBy(JavaClass::getPackageName, counting())))
        .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(30));
  }

  @Test
  void noTwoClassesShareANameUnlessOneIsGenerated() {
    assertThat(
            topLevelClasses()
                .filter(one -> !one.isAnnotatedWith(AvroGenerated.class))
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void architecturePageNamesOnlyClassesThatExist() throws IOException {
    String page = Files.readString(Path.of("../docs/architecture.md"));

    assertThat(Pattern.compile("`((?:[a-z]+\\.)+[A-Z]\\w+)`").matcher(page).results())
        .map(name -> "dev.laurel." + name.group(1))
        .isNotEmpty()
        .filteredOn(name -> !LAUREL.contain(name))
        .isEmpty();
  }

  private static Stream<JavaClass> topLevelClasses() {
    return LAUREL.stream().filter(JavaClass::isTopLevelClass);
  }

  @Test
  void schemasAndConnectorsBringAGameOnlyAvroAndKafkasClients() {
    mayUseOnly(
        new String[] {"dev.laurel.schemas..", "dev.laurel.client..", "dev.laurel.rewards.."},
        "org.apache.avro..",
        "javax.crypto..",
        // Avro itself is written in these two, and brings them.
        "com.fasterxml.jackson.core..",
        "com.fasterxml.jackson.databind..",
        "org.apache.kafka.clients..",
        "org.apache.kafka.common..",
        "org.slf4j..");
  }

  @Test
  void engineUsesOnlyCelYamlAndJackson() {
    mayUseOnly(
        new String[] {"dev.laurel.engine.."},
        "dev.cel..",
        // CEL's own interface is written in these.
        "com.google.common..",
        "com.google.protobuf..",
        "com.google.re2j..",
        "org.snakeyaml..",
        "com.fasterxml.jackson..");
  }

  @Test
  void engineHasNoClockThreadOrNetwork() {
    noClockIn("dev.laurel.engine..").check(LAUREL);
    noThreadOrNetworkIn("dev.laurel.engine..").check(LAUREL);
  }

  @Test
  void thoseRulesDoNoticeAClockAndAThread() {
    assertThat(noClockIn("dev.laurel.client..").evaluate(LAUREL).hasViolation()).isTrue();
    assertThat(noThreadOrNetworkIn("dev.laurel.rewards..").evaluate(LAUREL).hasViolation())
        .isTrue();
  }

  private static ArchRule noThreadOrNetworkIn(String packages) {
    return noClasses()
        .that()
        .resideInAPackage(packages)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(net\\..*|nio\\.channels\\..*|lang\\.Thread|util\\.Timer"
                + "|util\\.concurrent\\..*(Executor|Future|ForkJoin).*)")
        .orShould()
        .accessTargetWhere(member("java\\..*\\.parallel(Stream|Sort)?\\(.*"));
  }

  private static ArchRule noClockIn(String packages) {
    return noClasses()
        .that()
        .resideInAPackage(packages)
        .should()
        .accessTargetWhere(
            member(
                "java\\.(lang\\.System\\.(currentTimeMillis|nanoTime)|time\\..*\\.(now|systemDefault)"
                    + "|time\\.(Clock|InstantSource)\\.\\w+|util\\.(Date|Calendar)\\..*)\\(.*"));
  }

  private static void mayUseOnly(String[] packages, String... libraries) {
    noClasses()
        .that()
        .resideInAnyPackage(packages)
        .should()
        .dependOnClassesThat(
            DescribedPredicate.not(
                resideInAnyPackage(JAVA)
                    .or(resideInAnyPackage("dev.laurel..", ""))
                    .or(resideInAnyPackage(libraries))))
        .check(LAUREL);
  }

  private static DescribedPredicate<JavaAccess<?>> member(String pattern) {
    return DescribedPredicate.describe(
        "the target is " + pattern, access -> access.getTarget().getFullName().matches(pattern));
  }
}
