<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.laurel</groupId>
    <artifactId>laurel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>laurel</artifactId>
  <description>The command line and the embedded broker.</description>

  <dependencies>
    <dependency>
      <groupId>dev.laurel</groupId>
      <artifactId>laurel-topology</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laurel</groupId>
      <artifactId>laurel-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laurel</groupId>
      <artifactId>laurel-rewards</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>main/java</sourceDirectory>
    <testSourceDirectory>test/java</testSourceDirectory>
    <resources>
      <resource>
        <directory>main/resources</directory>
      </resource>
    </resources>
    <testResources>
      <testResource>
        <directory>test/resources</directory>
      </testResource>
    </testResources>
  </build>
</project>
