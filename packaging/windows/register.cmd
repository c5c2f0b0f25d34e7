@echo off
rem Makes the application in this folder open .phaseline files, for this user alone.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.phaseline" /ve /d Phaseline.Game /f || exit /b 1
reg add "%classes%\Phaseline.Game" /ve /d "Phaseline game" /f || exit /b 1
reg add "%classes%\Phaseline.Game\DefaultIcon" /ve /d "%~dp0phaseline-window.exe,0" /f || exit /b 1
reg add "%classes%\Phaseline.Game\shell\open\command" /ve /d "\"%~dp0phaseline-window.exe\" \"%%1\"" /f
