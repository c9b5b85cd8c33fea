<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tamis</groupId>
    <artifactId>tamis-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tamis-bench-suite</artifactId>
  <name>Tamis bench-suite</name>
  <description>Studies, benchmarks, advice and the report. Not an API.</description>

  <dependencies>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.0</version>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-bloom</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-counting</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-cuckoo</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-quotient</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-scalable</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-fuse</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
