@echo off
rem Opens this user's .gmt campaigns with the bundle where it now lies.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.gmt" /ve /d GMTracker.Campaign /f
reg add "%classes%\GMTracker.Campaign" /ve /d "GM Tracker campaign" /f
reg add "%classes%\GMTracker.Campaign\DefaultIcon" /ve /d "%~dp0GM Tracker.exe,0" /f
reg add "%classes%\GMTracker.Campaign\shell\open\command" /ve /d "\"%~dp0GM Tracker.exe\" \"%%1\"" /f
