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

  <build>
    <plugins>
      <!-- The report inlines the ECharts script. Only it and its licences go into our jar. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <id>echarts</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>echarts</artifactId>
                  <version>5.3.1</version>
                  <includes>**/dist/echarts.min.js,**/LICENSE,**/NOTICE,**/LICENSE-d3</includes>
                  <outputDirectory>${project.build.outputDirectory}/io/tamis/bench/report/echarts</outputDirectory>
                  <overWrite>true</overWrite>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
