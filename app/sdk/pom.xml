<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>leafveil</groupId>
    <artifactId>leafveil</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>leafveil-sdk</artifactId>
  <description>The client as a library: from a photo to a typed result.</description>

  <dependencies>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-backbone</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-delphi-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-ckks-client</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
