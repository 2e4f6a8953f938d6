<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.handseal</groupId>
    <artifactId>handseal</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>js-bindings</artifactId>
  <description>The npm package: links and minifies the compiled programs into dist/.</description>

  <dependencies>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>teavm-web</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-jso-apis</artifactId>
      <version>${teavm.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.javascript</groupId>
      <artifactId>closure-compiler</artifactId>
      <!-- Later releases need Java 21. -->
      <version>v20240317</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <properties>
    <module.name>dev.handseal.bundles</module.name>
    <!-- Build with -Dminify=false to read or profile the bundles. -->
    <minify>true</minify>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.handseal.bundle.Bundler</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.basedir}/src/main/js</argument>
                <argument>${minify}</argument>
                <argument>${project.basedir}/dist</argument>
                <argument>${project.build.outputDirectory}/handseal</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The jar is dist/ as class path resources, for a Java server to serve. -->
          <includes>
            <include>handseal/**</include>
          </includes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <configuration>
          <filesets>
            <fileset>
              <directory>dist</directory>
            </fileset>
          </filesets>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
