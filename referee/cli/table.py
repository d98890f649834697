"""The flags that every game takes, and the evening that they open in this terminal."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from referee.app.evening import Evening
from referee.app.games import Box
from referee.app.recorder import record
from referee.app.session import Session
from referee.app.stage import Stage
from referee.app.table import LINGER, check_port, live_session, open_page
from referee.cli import terminal
from referee.cli.choices import add_choice_arguments, settings_for
from referee.cli.engines import add_engine_arguments
from referee.cli.output import tell
from referee.errors import RefereeError
from referee.storage.folders import user_path
from referee.storage.recordings import Recordings
from referee.storage.wordlists import remembered_words

_LINGER_PIPED = 1.0


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    """Those that the demo takes too."""
    parser.add_argument("--seed", type=int, metavar="LICZBA", help="ta sama liczba daje to samo losowanie")
    parser.add_argument("--port", type=int, metavar="LICZBA", help="port strony z grą")
    parser.add_argument("--no-browser", action="store_true", help="nie otwieraj przeglądarki")
    parser.add_argument("--phones", action="store_true", help="wpuść telefony graczy z tej samej sieci Wi-Fi")
    add_engine_arguments(parser)


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text", action="store_true", help="gra z klawiatury, bez mikrofonu i głosu")
    parser.add_argument(
        "--record", metavar="FOLDER", type=user_path, help="zapisuj tam nagrania podpowiedzi i haseł"
    )
    add_game_arguments(parser)
    add_choice_arguments(parser)


@contextmanager
def open_evening(args: argparse.Namespace, box: Box) -> Iterator[Evening]:
    check_port(args.port)
    if args.record and args.text:
        raise RefereeError("W grze z klawiatury nie ma czego nagrywać. Pomiń --text albo --record.")
    recordings = Recordings(args.record) if args.record else None
    settings, stage = settings_for(args), Stage([terminal.watcher(args.json)], warn=tell)
    piped = args.text and not sys.stdin.isatty()
    with ExitStack() as stack:
        if args.text:
            session = Session(stage, _LINGER_PIPED if piped else LINGER)
        else:
            session = stack.enter_context(live_session(stage, settings, args.engine, args.model))
        if recordings:
            record(session, recordings)
        stack.enter_context(
            open_page(session, args.port, not (args.no_browser or args.json or piped), args.phones)
        )
        terminal.read_keyboard(session.type)
        yield Evening(session, replace(box, remembered_words=partial(remembered_words, tell)))
