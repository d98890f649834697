"""What every game is played with: the terminal and, unless it is typed, the microphone and the voice."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from referee.cli import terminal
from referee.cli.engines import add_engine_arguments, open_engine
from referee.cli.output import tell
from referee.cli.page import open_page
from referee.host.session import Session, TypedSession
from referee.host.stage import Stage
from referee.voice.narration import narrate

_LINGER_ALOUD = 20.0
_LINGER_TYPED = 1.0


def add_table_arguments(parser: argparse.ArgumentParser, typed: bool = True) -> None:
    if typed:
        parser.add_argument("--text", action="store_true", help="gra z klawiatury, bez mikrofonu i głosu")
    parser.add_argument("--seed", type=int, metavar="LICZBA", help="ta sama liczba daje to samo losowanie")
    parser.add_argument("--port", type=int, metavar="LICZBA", help="port strony z grą")
    parser.add_argument("--no-browser", action="store_true", help="nie otwieraj przeglądarki")
    add_engine_arguments(parser)


@contextmanager
def open_table(args: argparse.Namespace) -> Iterator[Session]:
    with ExitStack() as stack:
        stage = Stage(narrate, [terminal.watcher(args.json)])
        if args.text:
            session: Session = TypedSession(stage, _LINGER_ALOUD if sys.stdin.isatty() else _LINGER_TYPED)
        else:
            session = _open_live(args, stage, stack)
        stack.enter_context(open_page(args, session))
        terminal.read_keyboard(session.lines.put)
        yield session


def _open_live(args: argparse.Namespace, stage: Stage, stack: ExitStack) -> Session:
    from referee.host.live import LiveSession
    from referee.sound.device import DeviceRoom
    from referee.voice.speaker import Speaker
    from referee.voice.synthesis import Synthesiser

    # Tried first, so that nobody waits for a download only to learn that there is no microphone.
    DeviceRoom().close()
    synthesiser = stack.enter_context(Synthesiser())
    engine = open_engine(args)
    room = stack.enter_context(closing(DeviceRoom()))
    if room.loudspeaker_name is None:
        tell("Nie widzę głośnika, więc moje słowa będą tylko na ekranie.")
    stage.voice = Speaker(room, synthesiser)
    return LiveSession(stage, _LINGER_ALOUD, room, engine)
