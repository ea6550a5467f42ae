@echo off
rem Builds Leafveil if it is not built, then runs it. Needs JDK 25 at JAVA_HOME, and Maven 3.10. Untested.
rem After changing the sources, delete app\launcher\target.
setlocal
set "target=%~dp0app\launcher\target"
findstr /r /c:"^JAVA_VERSION=.2[5-9]" /c:"^JAVA_VERSION=.[3-9][0-9]" "%JAVA_HOME%\release" >nul 2>&1 || (
    echo leafveil: install JDK 25, and set JAVA_HOME to its folder 1>&2
    exit /b 1
)
if not exist "%target%\built" (
    echo Building Leafveil. 1>&2
    call mvn --batch-mode --quiet -f "%~dp0pom.xml" -Dmaven.test.skip=true clean package 1>&2 || exit /b 1
    "%JAVA_HOME%\bin\java" -jar "%target%\leafveil.jar" backbone >nul
    type nul >"%target%\built"
)
set "javafx="
for %%j in ("%target%\lib\javafx-*-win.jar") do call :add_module "%%~j"
rem These hold their photos in memory.
set "heap="
for %%c in (train search import) do if /i "%~1"=="%%c" set "heap=-XX:ErgoHeapSizeLimit=0"
set "OMP_WAIT_POLICY=PASSIVE"
set "ORT_DISABLE_TELEMETRY=1"
"%JAVA_HOME%\bin\java" "@%~dp0scripts\java.options" %heap% --module-path "%javafx%" --add-modules javafx.controls ^
    --enable-native-access=javafx.graphics %LEAFVEIL_JAVA_OPTIONS% -jar "%target%\leafveil.jar" %*
exit /b %errorlevel%

:add_module
set "javafx=%javafx%%~1;"
exit /b 0
