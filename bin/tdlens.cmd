@echo off
rem Runs tdlens. In a checkout it first builds the jar if that is missing; after a change to the
rem sources, run "mvn -Dquick -Dmaven.test.skip package".
setlocal EnableExtensions DisableDelayedExpansion
rem Windows would otherwise run a java.exe or mvn.cmd that lies in the folder being linted.
set "NoDefaultCurrentDirectoryInExePath=1"

set "TDLENS_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME goto java_home
where /q $PATH:java || goto no_java
goto find_jar

:java_home
rem People often put quotes around its value.
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%JAVA%" goto no_java

:find_jar
set "JAR=%TDLENS_HOME%\lib\tdlens.jar"
if not exist "%TDLENS_HOME%\pom.xml" goto run
set "JAR=%TDLENS_HOME%\server\target\tdlens.jar"
if exist "%JAR%" goto run

where /q $PATH:mvn || goto no_maven
echo tdlens: building... 1>&2
call mvn -B -q -Dquick -Dmaven.test.skip -f "%TDLENS_HOME%\pom.xml" package <nul 1>&2
if errorlevel 1 goto no_build

:run
"%JAVA%" "@%~dp0jvm.options" %TDLENS_JAVA_OPTS% -jar "%JAR%" %*
exit /b %errorlevel%

:no_java
echo tdlens: Java 17 or newer is needed and was not found. Install it or set JAVA_HOME. 1>&2
exit /b 2

:no_maven
echo tdlens: Maven is needed to build tdlens, and was not found. 1>&2
exit /b 2

:no_build
echo tdlens: the build failed. 1>&2
exit /b 2
