<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tamis</groupId>
    <artifactId>tamis-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tamis-journal</artifactId>
  <name>Tamis journal</name>
  <description>A filter that survives a crash and is shared between processes, and its journal in a folder.</description>

  <dependencies>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-variants</artifactId>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
