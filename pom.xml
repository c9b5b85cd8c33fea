<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd"
         child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.tamis</groupId>
  <artifactId>tamis-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Tamis</name>
  <description>Membership filters for the JVM behind one SPI, and the suite that compares them.</description>
  <url>${tamis.url}</url>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Tamis contributors</name>
      <url>${tamis.url}</url>
    </developer>
  </developers>

  <scm child.scm.connection.inherit.append.path="false" child.scm.developerConnection.inherit.append.path="false"
       child.scm.url.inherit.append.path="false">
    <connection>scm:git:${tamis.url}.git</connection>
    <developerConnection>scm:git:${tamis.url}.git</developerConnection>
    <url>${tamis.url}</url>
  </scm>

  <modules>
    <module>spi</module>
    <module>tck</module>
    <module>bloom</module>
    <module>counting</module>
    <module>cuckoo</module>
    <module>quotient</module>
    <module>scalable</module>
    <module>fuse</module>
    <module>ribbon</module>
    <module>variants</module>
    <module>journal</module>
    <module>bench-suite</module>
    <module>cli</module>
    <module>integrations/spark</module>
    <module>integrations/redis</module>
    <module>integrations/micrometer</module>
    <module>integrations/spring</module>
    <module>bom</module>
    <module>checks</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <tamis.build.directory>target</tamis.build.directory>

    <!-- The repository's public address. The profile "publish" refuses this stand-in. -->
    <tamis.url>https://tamis.invalid</tamis.url>
    <!-- True in modules that are not published. -->
    <tamis.internal>false</tamis.internal>
    <!-- What a library module may bring to a user besides tamis-spi and hash4j. -->
    <tamis.alsoBrings>none:none</tamis.alsoBrings>

    <!-- Tests run on the vector kernels where the processor has 256-bit vectors. The profile "scalar" turns them off. -->
    <test.modules>--add-modules=jdk.incubator.vector</test.modules>
    <test.heap>2g</test.heap>
    <test.jvmArgs/>
    <test.quickJit/>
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
        <artifactId>tamis-variants</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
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
        <groupId>de.siegmar</groupId>
        <artifactId>fastcsv</artifactId>
        <version>4.1.0</version>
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
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-enforcer-plugin</artifactId>
          <version>3.7.0</version>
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
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.1</version>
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

    <!-- Modules whose tests run much code a few times pass test.quickJit to their JVM, because the optimizing compiler
         would cost them more than it saves. A class that is named with -Dtest, as benchmarks are, keeps that compiler. -->
    <profile>
      <id>all-tests</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <properties>
        <test.quickJit>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m</test.quickJit>
      </properties>
    </profile>

    <profile>
      <id>scalar</id>
      <properties>
        <test.modules/>
      </properties>
    </profile>

    <!-- Runs only the tests tagged "large": up to a billion keys. -->
    <profile>
      <id>large</id>
      <properties>
        <test.heap>12g</test.heap>
        <test.quickJit/>
        <test.groups>large</test.groups>
        <test.excludedGroups/>
      </properties>
    </profile>

    <!-- Keeps each variant a small dependency. -->
    <profile>
      <id>footprint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
        <file>
          <exists>${basedir}/src/main/java/module-info.java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <executions>
              <execution>
                <id>footprint</id>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <bannedDependencies>
                      <message>A user of this module must get only tamis-spi and hash4j with it.</message>
                      <excludes>
                        <exclude>*:*:*:*:compile</exclude>
                        <exclude>*:*:*:*:runtime</exclude>
                      </excludes>
                      <includes>
                        <include>io.tamis:tamis-spi</include>
                        <include>com.dynatrace.hash4j:hash4j</include>
                        <include>${tamis.alsoBrings}</include>
                      </includes>
                    </bannedDependencies>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- For .ci/check-api, which sets tamis.baseline to a folder of the jars of an earlier commit, and tamis.released
         to a pattern of their names. It judges the reports itself. -->
    <profile>
      <id>compatibility</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <executions>
              <execution>
                <id>japicmp</id>
                <phase>package</phase>
                <goals>
                  <goal>cmp</goal>
                </goals>
                <configuration>
                  <oldVersion>
                    <file>
                      <path>${tamis.baseline}/${project.artifactId}.jar</path>
                    </file>
                  </oldVersion>
                  <parameter>
                    <onlyModified>true</onlyModified>
                    <!-- A library that is newer than the baseline has no API to keep yet. -->
                    <includeModules>
                      <includeModule>${tamis.released}</includeModule>
                    </includeModules>
                    <excludes>
                      <exclude>io.tamis.*.internal</exclude>
                    </excludes>
                    <!-- An old jar may extend an internal class that has moved. -->
                    <ignoreMissingClassesByRegularExpressions>
                      <ignoreMissingClassesByRegularExpression>io\.tamis\..*</ignoreMissingClassesByRegularExpression>
                    </ignoreMissingClassesByRegularExpressions>
                  </parameter>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Mutation tests, for .ci/mutate. A mutant that survives costs every test that covers it, so only the quick
         tests take part: not the contracts, nor those tagged "slow". That can only lower the score. -->
    <profile>
      <id>mutation</id>
      <properties>
        <skipTests>true</skipTests>
        <mutation.classes>io.tamis.*</mutation.classes>
        <mutation.tests>io.tamis.*Test</mutation.tests>
        <mutation.threads>2</mutation.threads>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.20.3</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
                <configuration>
                  <skipTests>false</skipTests>
                  <targetClasses>${mutation.classes}</targetClasses>
                  <targetTests>${mutation.tests}</targetTests>
                  <excludedClasses>io.tamis.tck.*</excludedClasses>
                  <excludedTestClasses>*ContractTest,*ScaleTest</excludedTestClasses>
                  <excludedGroups>large,slow</excludedGroups>
                  <!-- Only the contracts need jqwik, whose engine would start again for every test. -->
                  <classpathDependencyExcludes>net.jqwik:jqwik-engine</classpathDependencyExcludes>
                  <threads>${mutation.threads}</threads>
                  <!-- A test that runs out of time kills its mutant, so this must outlast the start of a cold JVM. -->
                  <timeoutConstant>3000</timeoutConstant>
                  <parseSurefireConfig>false</parseSurefireConfig>
                  <parseSurefireArgLine>false</parseSurefireArgLine>
                  <jvmArgs>
                    <arg>-Xmx512m</arg>
                    <arg>-XX:+UseSerialGC</arg>
                    <!-- These JVMs live for seconds. The vector kernels want the optimizing compiler on, so it is
                         held back instead of turned off. -->
                    <arg>-XX:Tier4InvocationThreshold=500000</arg>
                    <arg>-XX:Tier4MinInvocationThreshold=60000</arg>
                    <arg>-XX:Tier4CompileThreshold=1500000</arg>
                    <arg>-XX:Tier4BackEdgeThreshold=4000000</arg>
                    <arg>--add-modules=jdk.incubator.vector</arg>
                    <arg>-Dtamis.expectedKernel=vector</arg>
                  </jvmArgs>
                  <failWhenNoMutations>false</failWhenNoMutations>
                  <outputFormats>HTML,CSV,XML</outputFormats>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Adds Javadoc and source jars. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>jar</goal>
                </goals>
                <configuration>
                  <skip>${tamis.internal}</skip>
                  <doclint>all,-missing</doclint>
                  <excludePackageNames>*.internal,*.internal.*</excludePackageNames>
                  <failOnWarnings>true</failOnWarnings>
                  <quiet>true</quiet>
                  <detectOfflineLinks>false</detectOfflineLinks>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- The vector kernels join the sources only now, when nothing but the source jar is left to read them. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>add-source</goal>
                </goals>
                <configuration>
                  <sources>src/main/vector</sources>
                  <skipAddSourceIfMissing>true</skipAddSourceIfMissing>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
                <configuration>
                  <skipSource>${tamis.internal}</skipSource>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- With "release": signs, and uploads to Maven Central. -->
    <profile>
      <id>publish</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <executions>
              <execution>
                <id>public-address</id>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <requireProperty>
                      <property>tamis.url</property>
                      <regex>https://.*(?&lt;!\.invalid)</regex>
                      <regexMessage>Set tamis.url in pom.xml to the repository's public address.</regexMessage>
                    </requireProperty>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <goals>
                  <goal>sign</goal>
                </goals>
                <configuration>
                  <skip>${tamis.internal}</skip>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.sonatype.central</groupId>
            <artifactId>central-publishing-maven-plugin</artifactId>
            <version>0.9.0</version>
            <extensions>true</extensions>
            <configuration>
              <publishingServerId>central</publishingServerId>
              <excludeArtifacts>tamis-bench-suite,tamis-cli,tamis-checks,tamis-architecture,tamis-fuzz,tamis-library,tamis-manual,tamis-stress</excludeArtifacts>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
