<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tamis</groupId>
    <artifactId>tamis-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tamis-checks</artifactId>
  <packaging>pom</packaging>
  <name>Tamis checks</name>
  <description>Tests that span modules. Not published.</description>

  <properties>
    <tamis.internal>true</tamis.internal>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tamis</groupId>
      <artifactId>tamis-variants</artifactId>
      <type>pom</type>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <modules>
    <module>architecture</module>
    <module>fuzz</module>
    <module>library</module>
    <module>manual</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the races under jcstress, which take about three minutes on two idle cores. -->
    <profile>
      <id>jcstress</id>
      <modules>
        <module>stress</module>
      </modules>
    </profile>
  </profiles>
</project>
