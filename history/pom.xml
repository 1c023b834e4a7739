<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.laurel</groupId>
    <artifactId>laurel-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>laurel-history</artifactId>
  <description>Readers of event files and logs, and the tools that fold them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.laurel</groupId>
      <artifactId>laurel-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.laurel</groupId>
      <artifactId>laurel-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <!-- The version that Kafka Streams brings. -->
      <groupId>org.rocksdb</groupId>
      <artifactId>rocksdbjni</artifactId>
      <version>10.1.3</version>
    </dependency>
  </dependencies>
</project>
