@"%~dp0..\leafveil-cli.exe" %*
