<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>leafveil</groupId>
    <artifactId>leafveil</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>leafveil-client</artifactId>
  <description>The diagnosis service, tickets, history and reports behind the window and the command line.</description>

  <dependencies>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-images</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-backbone</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-inference</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>${sqlite.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.pdfbox</groupId>
      <artifactId>pdfbox</artifactId>
      <version>3.0.8</version>
    </dependency>
  </dependencies>
</project>
