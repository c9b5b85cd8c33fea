<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.tamis</groupId>
  <artifactId>tamis-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Tamis</name>
  <description>Membership filters for the JVM behind one SPI, and the suite that compares them.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>spi</module>
    <module>tck</module>
    <module>bloom</module>
    <module>counting</module>
    <module>cuckoo</module>
    <module>quotient</module>
    <module>scalable</module>
    <module>fuse</module>
    <module>bench-suite</module>
    <module>cli</module>
    <module>spark</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <tamis.build.directory>target</tamis.build.directory>

    <!-- Tests run on the vector kernel, and fail if it does not load. The profile "scalar" turns both off. -->
    <test.kernel>vector</test.kernel>
    <test.modules>--add-modules=jdk.incubator.vector</test.modules>
    <test.heap>2g</test.heap>
    <test.jvmArgs/>
    <test.groups/>
    <test.excludedGroups>large</test.excludedGroups>

    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</nullaway>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.tamis</groupId>
        <artifactId>tamis-spi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.tamis</groupId>
        <artifactId>tamis-tck</artifactId>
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
        <artifactId>tamis-bench-suite</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>com.dynatrace.hash4j</groupId>
        <artifactId>hash4j</artifactId>
        <version>0.31.0</version>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik</artifactId>
        <version>1.9.3</version>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.6</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-math3</artifactId>
        <version>3.6.1</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${tamis.build.directory}</directory>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
              </configuration>
            </execution>
            <!-- Vector kernels compile apart, in modules that bind this execution to a phase. Then no module-info
                 names the incubator module, whose warning would trip -Werror here and in users' builds. -->
            <execution>
              <id>vector-kernels</id>
              <phase>none</phase>
              <goals>
                <goal>compile</goal>
              </goals>
              <configuration>
                <compileSourceRoots>
                  <root>${project.basedir}/src/main/java</root>
                  <root>${project.basedir}/src/main/vector</root>
                </compileSourceRoots>
                <includes>
                  <include>module-info.java</include>
                  <include>**/Vector*.java</include>
                </includes>
                <failOnWarning>false</failOnWarning>
                <compilerArgs combine.children="append">
                  <arg>--add-modules=jdk.incubator.vector</arg>
                  <arg>--add-reads=${tamis.module}=jdk.incubator.vector</arg>
                </compilerArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <argLine>-Xmx${test.heap} ${test.modules} ${test.jvmArgs}</argLine>
            <groups>${test.groups}</groups>
            <excludedGroups>${test.excludedGroups}</excludedGroups>
            <systemPropertyVariables>
              <tamis.expectedKernel>${test.kernel}</tamis.expectedKernel>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.database =
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:rawtypes,unchecked,deprecation,removal,static,cast,fallthrough,finally,overrides</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone} ${nullaway}</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-Xlint:rawtypes,unchecked,deprecation,removal,static,cast,fallthrough,finally,overrides</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- No formatter and no linters. It builds in a folder of its own, or a later checked build would find the
         classes fresh and skip its checks. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <tamis.build.directory>target/quick</tamis.build.directory>
      </properties>
    </profile>

    <profile>
      <id>scalar</id>
      <properties>
        <test.kernel>scalar</test.kernel>
        <test.modules/>
      </properties>
    </profile>

    <!-- Runs only the tests tagged "large": up to a billion keys. -->
    <profile>
      <id>large</id>
      <properties>
        <test.heap>12g</test.heap>
        <test.groups>large</test.groups>
        <test.excludedGroups/>
      </properties>
    </profile>

    <!-- Adds the races under jcstress, which take about three minutes on two idle cores. -->
    <profile>
      <id>jcstress</id>
      <modules>
        <module>stress</module>
      </modules>
    </profile>
  </profiles>
</project>
