"""The command's side of the page: its address, its port and the browser."""

import os
import subprocess
import sys

import pytest

from referee.page.server import listen
from tests.page.tables import COMMAND, FOUR, PATIENCE, address_in, wait_until

PLAY = (*COMMAND, "play", "--players", FOUR, "--text")


def test_a_taken_port_is_explained_before_a_game_is_saved(state_folder):
    with listen(0) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [*PLAY, "--json", "--port", port], input="", capture_output=True, encoding="utf-8"
        )
    assert (done.returncode, done.stdout) == (1, "")
    assert f"port {port} jest zajęty" in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(state_folder.rglob("*.jsonl"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and a shell script")
@pytest.mark.parametrize(
    ("flags", "at_terminal", "opens"),
    [((), True, True), (("--no-browser",), True, False), (("--json",), True, False), ((), False, False)],
)
def test_a_browser_opens_only_for_people_and_keeps_out_of_the_terminal(tmp_path, flags, at_terminal, opens):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho noise; echo noise >&2; echo "$1 $TERM" > "{opened}"\n')
    browser.chmod(0o755)
    keyboard, stdin = os.openpty() if at_terminal else os.pipe()[::-1]
    with subprocess.Popen(
        [*PLAY, "--port", "0", *flags],
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"BROWSER": str(browser), "TERM": "xterm"},
    ) as game:
        address = address_in(game.stderr.readline())
        if opens:
            wait_until(lambda: opened.exists() and opened.read_text())
        os.write(keyboard, "Sędzio, koniec gry\ntak\nSędzio, koniec\n".encode())
        printed = "".join(game.communicate(timeout=PATIENCE))
    os.close(keyboard)
    os.close(stdin)
    assert game.returncode == 0
    assert "noise" not in printed
    assert opened.exists() == opens
    if opens:
        assert address in opened.read_text()
        assert "xterm" not in opened.read_text()
