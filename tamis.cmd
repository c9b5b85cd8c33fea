@echo off
rem Runs Tamis from this checkout, after building whatever is missing or stale.
setlocal
set "TAMIS_ROOT=%~dp0"
set "TAMIS_BUILD=%~dp0cli\target\quick"
set "TAMIS_LIB=%TAMIS_BUILD%\lib"

if not exist "%TAMIS_LIB%\built" goto build
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:TAMIS_ROOT; $built = (Get-Item cli\target\quick\lib\built).LastWriteTimeUtc; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse); if ($sources | Where-Object { $_.LastWriteTimeUtc -gt $built }) { exit 1 }" <nul >nul
if not errorlevel 1 goto run

:build
echo tamis: building (only needed after a change to the sources)... 1>&2
if exist "%TAMIS_LIB%" rmdir /s /q "%TAMIS_LIB%"
if not exist "%TAMIS_BUILD%" mkdir "%TAMIS_BUILD%"
type nul >"%TAMIS_BUILD%\started"
pushd "%TAMIS_ROOT%"
call .\mvnw.cmd -B -q -Dquick -DskipTests -Dmaven.test.skip=true -pl cli -am package <nul >"%TAMIS_BUILD%\build.log" 2>&1
set "TAMIS_STATUS=%ERRORLEVEL%"
popd
if not "%TAMIS_STATUS%"=="0" goto failed
move /y "%TAMIS_BUILD%\started" "%TAMIS_LIB%\built" >nul

:run
rem Without "call", which would expand the percent sign of a rate once more. Control does not come back, and
rem leaving a script this way ends its local variables, so the other script finds the jars by itself.
"%TAMIS_ROOT%cli\src\main\dist\bin\tamis.cmd" %*

:failed
type "%TAMIS_BUILD%\build.log" 1>&2
echo tamis: the build failed. It needs a JDK, 17 or later. 1>&2
exit /b 2
