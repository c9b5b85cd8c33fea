<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tamis</groupId>
    <artifactId>tamis-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tamis-bom</artifactId>
  <packaging>pom</packaging>
  <name>Tamis bom</name>
  <description>Keeps the versions of the Tamis modules aligned.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.tamis</groupId>
        <artifactId>tamis-spi</artifactId>
        <version>${project.version}</version>
      </dependency>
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
        <artifactId>tamis-tck</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tamis</groupId>
        <artifactId>tamis-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Published without its parent, whose versions of JUnit and the like would be imposed on users. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.7.3</version>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
            <configuration>
              <flattenMode>ossrh</flattenMode>
              <updatePomFile>true</updatePomFile>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <pomElements>
                <dependencyManagement>interpolate</dependencyManagement>
                <dependencies>remove</dependencies>
                <profiles>remove</profiles>
              </pomElements>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
