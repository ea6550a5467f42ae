@echo off
rem Builds the app image and an .msi in installer\target\dist. Needs JDK 25, Maven and WiX. Untested.
setlocal
cd /d "%~dp0.."
call mvn --batch-mode --quiet -Pinstaller -Dmaven.test.skip=true clean package || exit /b 1
for /f "delims=" %%b in ('leafveil.cmd backbone') do "%JAVA_HOME%\bin\java" -jar installer\target\packager.jar . "%%b"
