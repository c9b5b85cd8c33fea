@echo off
rem Starts Tamis from the jars in ..\lib. JAVA_HOME picks the Java, and JAVA_OPTS adds to or overrides its options.
setlocal
set "TAMIS_LIB=%~dp0..\lib"
rem In a checkout, this script lies among the sources.
if not exist "%TAMIS_LIB%" set "TAMIS_LIB=%~dp0..\..\..\..\target\quick\lib"

set "TAMIS_JAVA=java"
if defined JAVA_HOME set "TAMIS_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME if not exist "%TAMIS_JAVA%" goto nojava
if not defined JAVA_HOME where /q java || goto nojava

rem The JVM announces the vector module on standard error, so only the command that gains from it gets it.
set "TAMIS_OPTIONS="
if "%~1"=="compare" set "TAMIS_OPTIONS=--add-modules=jdk.incubator.vector"
rem It ends before the optimizing compiler pays off.
if "%~1"=="plan" set "TAMIS_OPTIONS=-XX:TieredStopAtLevel=1"

rem The JVM's own warnings would go to standard output, among the results.
set "TAMIS_COMMON=-XX:MaxRAMPercentage=75 -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr"

rem A JVM that can't start exits with status 1, which means "none found". So it is tried first, without the command.
"%TAMIS_JAVA%" %TAMIS_COMMON% %TAMIS_OPTIONS% %JAVA_OPTS% -cp "%TAMIS_LIB%\*" --dry-run io.tamis.cli.Main <nul >nul 2>&1 || goto nostart

"%TAMIS_JAVA%" %TAMIS_COMMON% %TAMIS_OPTIONS% %JAVA_OPTS% -cp "%TAMIS_LIB%\*" io.tamis.cli.Main %*
exit /b %ERRORLEVEL%

:nostart
"%TAMIS_JAVA%" %TAMIS_COMMON% %TAMIS_OPTIONS% %JAVA_OPTS% -cp "%TAMIS_LIB%\*" --dry-run io.tamis.cli.Main <nul 1>&2
echo tamis: Java could not start. It must be version 17 or later; check JAVA_OPTS too. 1>&2
exit /b 2

:nojava
echo tamis: cannot find Java. Install Java 17 or later, or set JAVA_HOME to it. 1>&2
exit /b 2
