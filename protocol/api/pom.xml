<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>leafveil</groupId>
    <artifactId>leafveil</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>leafveil-protocol-api</artifactId>
  <description>The channel, errors, costs, tickets, and what a client's and a server's protocol must do.</description>

  <dependencies>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-spec</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-crypto</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
