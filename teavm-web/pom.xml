<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.handseal</groupId>
    <artifactId>handseal</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>teavm-web</artifactId>
  <description>The core's ports for a browser, compiled to JavaScript by TeaVM.</description>

  <dependencies>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>guard-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <version>${teavm.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-jso-apis</artifactId>
      <version>${teavm.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-core</artifactId>
      <version>${teavm.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>${teavm.version}</version>
        <configuration>
          <targetDirectory>${project.build.outputDirectory}/programs</targetDirectory>
          <jsModuleType>NONE</jsModuleType>
          <!-- js-bindings links and minifies. -->
          <minifying>false</minifying>
          <optimizationLevel>ADVANCED</optimizationLevel>
          <!-- Without this, TeaVM drops bounds, null and cast checks. -->
          <strict>true</strict>
        </configuration>
        <executions>
          <execution>
            <id>guard</id>
            <phase>process-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <mainClass>dev.handseal.web.Exports</mainClass>
              <targetFileName>guard.js</targetFileName>
              <transformers>
                <transformer>dev.handseal.web.substitute.LibraryTransformer</transformer>
              </transformers>
            </configuration>
          </execution>
          <execution>
            <id>ed25519</id>
            <phase>process-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <mainClass>dev.handseal.web.fallback.Ed25519Part</mainClass>
              <targetFileName>ed25519.js</targetFileName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
