<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tdlens</groupId>
    <artifactId>tdlens</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tdlens-vscode-client</artifactId>
  <packaging>pom</packaging>

  <dependencies>
    <!-- The extension holds the server's jar, so the server is built first. -->
    <dependency>
      <groupId>dev.tdlens</groupId>
      <artifactId>tdlens-server</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- target/tdlens.vsix. The launcher builds with -Dquick, and so needs no Node. -->
    <profile>
      <id>extension</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <skipTests>false</skipTests>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.5.1</version>
            <configuration>
              <executable>npm</executable>
            </configuration>
            <executions>
              <execution>
                <id>install</id>
                <phase>initialize</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>ci</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>test</id>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>test</commandlineArgs>
                  <skip>${skipTests}</skip>
                </configuration>
              </execution>
              <execution>
                <id>package</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>run package</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>check</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>run check</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
