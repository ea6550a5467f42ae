<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>leafveil</groupId>
    <artifactId>leafveil</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>leafveil-classroom</artifactId>
  <description>The experiments behind the lessons. They run the production protocol, and watch it from outside.</description>

  <properties>
    <tests.jit>4</tests.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-zoo</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-delphi-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-ckks-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-records</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../models/recipes</directory>
        <targetPath>leafveil/classroom</targetPath>
        <includes>
          <include>seesaw.architecture</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
