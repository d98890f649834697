"""Runs the real `referee` command."""

import json
import os
import subprocess
import sys


def referee(*arguments, typed="", timeout=600, **environment):
    """The finished process, with `events` parsed when it was asked for JSON."""
    done = subprocess.run(
        [sys.executable, "-m", "referee", *map(str, arguments)],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        env=os.environ | environment,
        timeout=timeout,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    done.events = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in arguments else None
    return done
