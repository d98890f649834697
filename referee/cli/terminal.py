"""The game in a terminal: captions out, typed lines in."""

import threading
from collections.abc import Callable

from rich.console import Console

from referee.app.stage import Watcher
from referee.cli.keyboard import typed_lines
from referee.cli.output import print_json, printable, tell
from referee.events.common import Event, GameOver, Question, Refused
from referee.events.word import Result, RoundStarted, Ruling, TurnStarted
from referee.voice.wording import score_line

_STYLES = {Question: "bold yellow", Refused: "red", RoundStarted: "bold cyan", GameOver: "bold green"}


def watcher(as_json: bool) -> Watcher:
    if as_json:
        return lambda event, caption: print_json(event.as_record() | {"text": caption})
    # Without markup, a name or a theme in brackets stays text.
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)

    def write(text: str, style: str | None = None) -> None:
        console.print(printable(text), style=style)

    def show(event: Event, caption: str) -> None:
        if isinstance(event, TurnStarted):
            write(f"\n[{event.turn}/{event.turns}] {event.theme} | {caption}", style="bold cyan")
        elif isinstance(event, Ruling):
            write(caption, style="green" if event.result is Result.WON else "red")
            write(f"Wynik: {score_line(event.standings)}")
        else:
            style = next((style for kind, style in _STYLES.items() if isinstance(event, kind)), None)
            write(caption if event.aloud else f"  {caption}", style=style if event.aloud else "dim")
        if isinstance(event, GameOver):
            for highlight in event.highlights[1:]:  # The first is in the caption.
                write(f"  {highlight.title}: {highlight.detail}")
            if ranks := " | ".join(f"{rank.player} {rank.wins}/{rank.games}" for rank in event.ranking):
                write(f"  Wygrane gry ze wszystkich wieczorów: {ranks}")

    return show


def read_keyboard(take: Callable[[str | None], None]) -> None:
    """Passes each typed line on from a thread of its own, and None at the end."""

    def read() -> None:
        for line in typed_lines(tell):
            take(line)
        take(None)

    threading.Thread(target=read, daemon=True).start()
