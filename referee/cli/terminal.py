"""The game in a terminal: captions out, typed lines in."""

import sys
import threading
from collections.abc import Callable

from rich.console import Console

from referee.cli.output import print_json, printable
from referee.events.common import Event, GameOver, Question, Refused
from referee.events.word import Result, RoundStarted, Ruling, TurnStarted
from referee.host.stage import Watcher
from referee.voice.wording import score_line

_STYLES = {Question: "bold yellow", Refused: "red", RoundStarted: "bold cyan", GameOver: "bold green"}
_LONGEST_LINE = 1 << 16


def watcher(as_json: bool) -> Watcher:
    if as_json:
        return lambda event, caption: print_json(event.as_record() | {"text": caption})
    # Without markup, a name or a theme in brackets stays text.
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)

    def write(text: str, style: str | None = None) -> None:
        console.print(printable(text), style=style)

    def show(event: Event, caption: str) -> None:
        if isinstance(event, TurnStarted):
            write(f"\n[{event.turn}/18] {event.theme} | {caption}", style="bold cyan")
        elif isinstance(event, Ruling):
            write(caption, style="green" if event.result is Result.WON else "red")
            write(f"Wynik: {score_line(event.standings)}")
        else:
            style = next((style for kind, style in _STYLES.items() if isinstance(event, kind)), None)
            write(caption if event.aloud else f"  {caption}", style=style if event.aloud else "dim")

    return show


def read_keyboard(take: Callable[[str | None], None]) -> None:
    """Passes each typed line on from a thread of its own, and None at the end."""

    def read() -> None:
        try:
            # Not `sys.stdin`: a thread that waits on that one would hold its lock when Python exits.
            with open(sys.stdin.fileno(), "rb", closefd=False) as keyboard:
                while line := keyboard.readline(_LONGEST_LINE):
                    take(_decode(line))
                    # The host refuses so long a line, and its rest must not pass for another.
                    while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
                        line = keyboard.readline(_LONGEST_LINE)
        except (OSError, ValueError, AttributeError):
            pass  # There is no keyboard, which is the same as its end.
        take(None)

    threading.Thread(target=read, daemon=True).start()


def _decode(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1250", errors="replace")
