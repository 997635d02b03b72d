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
set COLLECTOR="@%~dp0collector.options"
if "%~1"=="lsp" set COLLECTOR="@%~dp0server-collector.options"
if defined TDLENS_JAVA_OPTS goto user_options
if defined JAVA_TOOL_OPTIONS goto user_options
if defined JDK_JAVA_OPTIONS goto user_options
if not defined _JAVA_OPTIONS goto start_java

:user_options
rem The user's options are tried alone, since jvm.options makes the JVM pass over unknown ones.
"%JAVA%" %TDLENS_JAVA_OPTS% -version <nul >nul 2>&1 || goto bad_options
rem The JVM refuses to start with two collectors. A file of options may name one too.
(set TDLENS_JAVA_OPTS& set JAVA_TOOL_OPTIONS& set JDK_JAVA_OPTIONS& set _JAVA_OPTIONS) 2>nul | findstr /r "XX:+Use[A-Za-z0-9]*GC XX:VMOptionsFile= XX:Flags= @" >nul
if not errorlevel 1 set "COLLECTOR="

:start_java
rem A JVM that fails exits with 1, which would read as findings. So tdlens gives its own statuses as
rem 100, 101 and 102. Launcher.java is the other half.
"%JAVA%" "@%~dp0jvm.options" %COLLECTOR% %TDLENS_JAVA_OPTS% -Dtdlens.launcher=true -jar "%JAR%" %*
if %errorlevel% equ 100 exit /b 0
if %errorlevel% equ 101 exit /b 1
if %errorlevel% equ 102 exit /b 2
goto java_failed

:bad_options
"%JAVA%" %TDLENS_JAVA_OPTS% -version <nul 1>&2

:java_failed
echo tdlens: Java could not run tdlens. Check that it is Java 17 or newer, that it has enough memory, and any options in TDLENS_JAVA_OPTS, JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS. 1>&2
exit /b 2

:no_java
echo tdlens: Java 17 or newer is needed and was not found. Install it or set JAVA_HOME. 1>&2
exit /b 2

:no_maven
echo tdlens: Maven is needed to build tdlens, and was not found. 1>&2
exit /b 2

:no_build
echo tdlens: the build failed. 1>&2
exit /b 2
