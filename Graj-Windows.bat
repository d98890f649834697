@echo off
rem Double-click to play. The code page lets this file's Polish be shown.
chcp 65001 >nul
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
echo Sędzia potrzebuje Pythona. Zainstaluj Pythona 3.14 ze strony https://www.python.org/downloads/ i kliknij ten plik jeszcze raz.
goto failed

:packed
echo Najpierw rozpakuj cały plik ZIP: kliknij go prawym przyciskiem i wybierz „Wyodrębnij wszystkie”. Potem kliknij ten plik w nowym folderze.
goto failed

:play
%PYTHON% "%START%" %*
if %errorlevel% equ 0 exit /b 0

:failed
rem The window would close before anyone could read why.
pause
exit /b 1
