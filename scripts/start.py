#!/usr/bin/env python3
"""Installs what is missing, then runs `referee` with the same arguments."""

import sys
from pathlib import Path

if sys.version_info < (3, 8):  # noqa: UP036
    sys.exit("Ten Python jest za stary. Zainstaluj Pythona 3.13 ze strony https://www.python.org/downloads/")

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts import bootstrap

bootstrap.prepare(bootstrap.PLAYING, typed="--text" in sys.argv)
sys.exit(bootstrap.run_module("referee", *sys.argv[1:]))
