"""What every game is played with: the terminal and, unless it is typed, the microphone and the voice."""

import argparse
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

from referee.cli import terminal
from referee.cli.choices import add_choice_arguments, settings_for
from referee.cli.engines import add_engine_arguments
from referee.cli.output import tell
from referee.cli.page import check_port, open_page
from referee.host.session import Session, TypedSession
from referee.host.stage import Stage
from referee.provision.hearing import open_hearing
from referee.storage.settings import Settings
from referee.voice.narration import narrate

_LINGER_ALOUD = 20.0
_LINGER_TYPED = 1.0


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    """Those that the demo takes too."""
    parser.add_argument("--seed", type=int, metavar="LICZBA", help="ta sama liczba daje to samo losowanie")
    parser.add_argument("--port", type=int, metavar="LICZBA", help="port strony z grą")
    parser.add_argument("--no-browser", action="store_true", help="nie otwieraj przeglądarki")
    add_engine_arguments(parser)


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text", action="store_true", help="gra z klawiatury, bez mikrofonu i głosu")
    add_game_arguments(parser)
    add_choice_arguments(parser)


@contextmanager
def open_table(args: argparse.Namespace) -> Iterator[Session]:
    check_port(args)
    settings = settings_for(args)
    with ExitStack() as stack:
        stage = Stage(narrate, [terminal.watcher(args.json)])
        if args.text:
            session: Session = TypedSession(stage, _LINGER_ALOUD if sys.stdin.isatty() else _LINGER_TYPED)
        else:
            session = _open_live(args, settings, stage, stack)
        stack.enter_context(open_page(args, session))
        terminal.read_keyboard(session.lines.put)
        yield session


def _open_live(args: argparse.Namespace, settings: Settings, stage: Stage, stack: ExitStack) -> Session:
    from referee.host.live import LiveSession
    from referee.provision.voices import open_synthesiser, voice_fault
    from referee.sound.device import DeviceRoom
    from referee.voice.speaker import PacedSpeaker

    # Tried first, so that nobody waits for a download only to learn that there is no microphone.
    DeviceRoom(settings.microphone, settings.loudspeaker).close()
    synthesiser = stack.enter_context(open_synthesiser(settings))
    # The voice is a process of its own, so it can start while the model loads.
    with ThreadPoolExecutor(1) as background:
        trial = background.submit(voice_fault, settings, synthesiser)
        hearing = open_hearing(args.engine, args.model)
    if fault := trial.result():
        tell(fault)
    room = stack.enter_context(closing(DeviceRoom(settings.microphone, settings.loudspeaker, tell)))
    speaker = stage.voice = PacedSpeaker(room, synthesiser)
    session = LiveSession(stage, _LINGER_ALOUD, room, hearing)
    session.on_step.append(lambda _: speaker.keep_up())
    return session
