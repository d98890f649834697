@echo off
rem Double-click to play. The messages avoid Polish letters, so that any code page shows them.
setlocal
set "START=%~dp0scripts\start.py"
if not exist "%START%" goto packed

rem Tried, not looked for: without Python, "python" is a link to the Microsoft Store.
set "PYTHON=py -3"
%PYTHON% -c "pass" >nul 2>nul
if %errorlevel% equ 0 goto play
set "PYTHON=python"
%PYTHON% -c "pass" >nul 2>nul
if %errorlevel% equ 0 goto play
echo Brakuje Pythona. Pobierz Pythona 3.14 ze strony https://www.python.org/downloads/, zainstaluj go i kliknij ten plik jeszcze raz.
goto failed

:packed
echo Najpierw rozpakuj archiwum ZIP (prawym przyciskiem myszy), a potem kliknij ten plik w nowym folderze.
goto failed

:play
%PYTHON% "%START%" %*
if %errorlevel% equ 0 exit /b 0

:failed
rem The window would close before anyone could read why.
pause
exit /b 1
