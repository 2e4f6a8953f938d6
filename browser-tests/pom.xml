<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.handseal</groupId>
    <artifactId>handseal</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>browser-tests</artifactId>
  <description>The built bundles under HtmlUnit, Chromium and Node, and the means to drive a browser.</description>

  <dependencies>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>guard-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>js-bindings</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
    </dependency>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>demo-pages</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.handseal</groupId>
      <artifactId>guard-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.htmlunit</groupId>
      <artifactId>htmlunit</artifactId>
      <version>5.8.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
