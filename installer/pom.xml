<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>leafveil</groupId>
    <artifactId>leafveil</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>leafveil-installer</artifactId>
  <description>Packages the app with a runtime of its own.</description>

  <dependencies>
    <dependency>
      <groupId>leafveil</groupId>
      <artifactId>leafveil-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>leafveil</groupId>
          <artifactId>leafveil-training</artifactId>
        </exclusion>
        <exclusion>
          <groupId>leafveil</groupId>
          <artifactId>leafveil-onnx</artifactId>
        </exclusion>
        <!-- These are inside the command line's own jar. -->
        <exclusion>
          <groupId>org.bouncycastle</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>packager</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>leafveil.installer.Packager</mainClass>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.openjfx,org.checkerframework</excludeGroupIds>
              <excludeArtifactIds>leafveil-cli</excludeArtifactIds>
              <outputDirectory>${project.build.directory}/input/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
