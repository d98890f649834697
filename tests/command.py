"""Runs the real `referee` command."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache

import pytest


@cache
def without_network():
    """What to put before a command to leave it only a loopback of its own. Skips where that can't be done."""
    script = 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--net", "sh", "-c", script, "sh"]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's network namespaces")
    return prefix


def referee(*arguments, typed="", timeout=600, prefix=(), **environment):
    """The finished process, with `events` parsed when it was asked for JSON."""
    done = subprocess.run(
        [*prefix, sys.executable, "-m", "referee", *map(str, arguments)],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        env=os.environ | environment,
        timeout=timeout,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    done.events = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in arguments else None
    return done
