<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tamis</groupId>
    <artifactId>tamis-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tamis-scalable</artifactId>
  <name>Tamis scalable</name>
  <description>Layered Bloom filters: one that grows without a plan, and one that forgets.</description>

  <dependencies>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-bloom</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
