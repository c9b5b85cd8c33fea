<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tamis</groupId>
    <artifactId>tamis-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tamis-variants</artifactId>
  <packaging>pom</packaging>
  <name>Tamis variants</name>
  <description>Brings every variant, for programs that choose one at run time.</description>

  <dependencies>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-bloom</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-counting</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-cuckoo</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-quotient</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-scalable</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-fuse</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-ribbon</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
