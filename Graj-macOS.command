#!/bin/sh
# Double-click to play. A Mac with no Python answers `python3` by offering Apple's tools, which have one.
if ! python3 -c pass 2>/dev/null; then
    echo "Sędzia potrzebuje Pythona. Jeśli system właśnie proponuje instalację narzędzi, zgódź się. Jeśli nie," >&2
    echo "zainstaluj Pythona 3.13 ze strony https://www.python.org/downloads/ Potem kliknij ten plik jeszcze raz." >&2
    exit 1
fi
exec python3 "$(dirname "$0")/scripts/start.py" "$@"
