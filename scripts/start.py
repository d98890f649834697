#!/usr/bin/env python3
"""Installs what is missing, then runs `referee` with the same arguments."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts import bootstrap

bootstrap.prepare(bootstrap.PLAYING)
sys.exit(bootstrap.run_module("referee", *sys.argv[1:]))
