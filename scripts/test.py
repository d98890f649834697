#!/usr/bin/env python3
"""Installs what is missing, then runs pytest with the same arguments."""

import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts import bootstrap

extras = ["test", *os.environ.get("REFEREE_TEST_EXTRAS", "").replace(",", " ").split()]
bootstrap.prepare(bootstrap.TESTING, extras)
sys.exit(bootstrap.run_module("pytest", *sys.argv[1:], folder=bootstrap.ROOT))
