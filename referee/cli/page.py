"""Puts a session on the table's screen, and opens that in a browser."""

import argparse
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from referee.cli.output import tell
from referee.host.session import Session, TypedSession
from referee.page.screen import Screen
from referee.page.server import Server, listen


def check_port(args: argparse.Namespace) -> None:
    """So that nobody waits for the model only to learn that the port is taken."""
    listen(args.port).close()


@contextmanager
def open_page(args: argparse.Namespace, session: Session) -> Iterator[None]:
    typed = isinstance(session, TypedSession)
    with closing(Server(listen(args.port), session.lines.put)) as server:
        Screen(session, server, None if typed else _meter(session))
        tell(f"Strona z grą: {server.address}")
        scripted = args.json or (typed and not (sys.stdin and sys.stdin.isatty()))
        if not (args.no_browser or scripted):
            threading.Thread(target=_open_browser, args=(server.address,), daemon=True).start()
        yield


def _meter(session: Session) -> Callable[[], float]:
    from referee.host.live import LiveSession

    assert isinstance(session, LiveSession)
    return lambda: session.ear.level


def _open_browser(address: str) -> None:
    """From a process with no terminal, so that a browser can't print into the game or die with it."""
    # Without TERM, `webbrowser` leaves text-mode browsers out.
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    with suppress(OSError):  # The address is in the terminal anyway.
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", address],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
            check=False,
        )
