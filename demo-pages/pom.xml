<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.handseal</groupId>
    <artifactId>handseal</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>demo-pages</artifactId>
  <description>The demo site and its embedded server.</description>

  <dependencies>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>guard-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>js-bindings</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/demo.jar</outputFile>
              <minimizeJar>true</minimizeJar>
              <filters combine.children="append">
                <filter>
                  <artifact>dev.handseal:js-bindings</artifact>
                  <includes>
                    <include>**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.handseal.demo.DemoServer</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
