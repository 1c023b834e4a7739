<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.laurel</groupId>
  <artifactId>laurel-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Laurel</name>
  <description>An achievement pipeline on Kafka Streams: events in, unlocks out, exactly once.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>schemas</module>
    <module>engine</module>
    <module>history</module>
    <module>topology</module>
    <module>connectors/client</module>
    <module>connectors/rewards</module>
    <module>connectors/ledger</module>
    <module>connectors/webhook</module>
    <module>connectors/converter</module>
    <module>src</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <avro.version>1.12.2</avro.version>
    <kafka.version>4.4.0</kafka.version>
    <slf4j.version>2.0.17</slf4j.version>
    <!-- Tests end too soon to repay the optimizing compiler or a concurrent collector. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
    <!-- How many classes of integration tests run side by side. They spend much of their time waiting. -->
    <integrationTestsAtOnce>3</integrationTestsAtOnce>
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/generated-sources/.* -XepOpt:NullAway:AnnotatedPackages=dev.laurel -XepOpt:NullAway:TreatGeneratedAsUnannotated=true -XepOpt:NullAway:CustomGeneratedCodeAnnotations=org.apache.avro.specific.AvroGenerated</errorprone>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.23.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-schemas</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-history</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-topology</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-rewards</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-ledger</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.laurel</groupId>
        <artifactId>laurel-webhook</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.avro</groupId>
        <artifactId>avro</artifactId>
        <version>${avro.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.kafka</groupId>
        <artifactId>kafka-clients</artifactId>
        <version>${kafka.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.kafka</groupId>
        <artifactId>kafka-streams</artifactId>
        <version>${kafka.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.kafka</groupId>
        <artifactId>kafka_2.13</artifactId>
        <version>${kafka.version}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <properties>
              <configurationParameters>
                junit.jupiter.execution.timeout.default = 6m
                junit.jupiter.execution.parallel.enabled = true
                junit.jupiter.execution.parallel.mode.classes.default = concurrent
                junit.jupiter.execution.parallel.config.executor-service = worker_thread_pool
                junit.jupiter.execution.parallel.config.strategy = fixed
                junit.jupiter.execution.parallel.config.fixed.parallelism = ${integrationTestsAtOnce}
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <arg>-Xlint:all,-processing,-serial,-classfile,-path,-try</arg>
              <arg>-Werror</arg>
            </compilerArgs>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The formatter, the Javadoc check, Error Prone and NullAway. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- Javadoc on all that is public in the libraries. Doclint would also demand every tag. -->
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <configuration>
              <!-- Named, so that generated sources are left out. -->
              <sourceDirectories>${project.build.sourceDirectory}</sourceDirectories>
              <includes>dev/laurel/schemas/**,dev/laurel/client/**,dev/laurel/rewards/**,dev/laurel/ledger/**,dev/laurel/webhook/**,dev/laurel/converter/**</includes>
              <includeResources>false</includeResources>
              <includeTestResources>false</includeTestResources>
              <checkstyleRules>
                <module name="Checker">
                  <module name="TreeWalker">
                    <module name="MissingJavadocType"/>
                    <module name="MissingJavadocMethod"/>
                  </module>
                </module>
              </checkstyleRules>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <include>*/java/**/*.java</include>
                </includes>
                <googleJavaFormat>
                  <version>1.28.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Sources and Javadoc beside each library, and the archive. -Dquick leaves them out. -->
    <profile>
      <id>release</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <quiet>true</quiet>
              <doclint>all,-missing</doclint>
              <excludePackageNames>dev.laurel.rewards.delivery,dev.laurel.schemas.wire</excludePackageNames>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalJOptions>-J-XX:TieredStopAtLevel=1</additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Apart, so that the peers are no dependency of the product or of its build. -->
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks/workload</module>
        <module>benchmarks/flink</module>
        <module>benchmarks/harness</module>
      </modules>
    </profile>
  </profiles>
</project>
