"""What a game is played with: the page and, unless it is typed, the microphone, the models and the voice."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

from referee.app.evening import view_of
from referee.app.phones import Phones
from referee.app.session import LiveSession, Session
from referee.app.stage import Stage
from referee.app.voices import keeping_voices
from referee.listening.ears import Ears
from referee.page.screen import Screen
from referee.page.server import Server, listen
from referee.storage.settings import Settings

LINGER = 20.0
"""Seconds for which a finished game can still be corrected."""


@contextmanager
def live_session(stage: Stage, settings: Settings, engine: str, model: str | None) -> Iterator[Session]:
    from referee.provision.hearing import open_hearing
    from referee.provision.parakeet import with_second_opinion
    from referee.provision.voices import open_synthesiser, voice_fault
    from referee.sound.device import DeviceRoom
    from referee.voice.speaker import PacedSpeaker

    # Tried first, so that nobody waits for a download only to learn that there is no microphone.
    DeviceRoom(settings.microphone, settings.loudspeaker).close()
    with ExitStack() as stack:
        synthesiser = stack.enter_context(open_synthesiser(settings))
        # The voice is a process of its own, so it can start while the model loads.
        with ThreadPoolExecutor(1) as background:
            trial = background.submit(voice_fault, settings, synthesiser)
            ears = stack.enter_context(
                closing(Ears(with_second_opinion(open_hearing(engine, model), stage.warn)))
            )
        if fault := trial.result():
            stage.warn(fault)
        stack.enter_context(keeping_voices(ears, stage))
        room = stack.enter_context(closing(DeviceRoom(settings.microphone, settings.loudspeaker, stage.warn)))
        speaker = stage.voice = PacedSpeaker(room, synthesiser)
        session = LiveSession(stage, LINGER, room, ears)
        session.on_moment.append(speaker.keep_up)
        yield session


def check_port(port: int | None) -> None:
    """So that nobody waits for the model only to learn that the port is taken."""
    listen(port).close()


@contextmanager
def open_page(session: Session, port: int | None, browser: bool, with_phones: bool = False) -> Iterator[str]:
    """Gives the page's address."""
    with closing(Server(listen(port), session.send)) as server, closing(Phones(session)) as phones:
        screen, stage = Screen(server, view_of), session.stage

        def show() -> None:
            zero_in = None if stage.zero is None else stage.zero - stage.now
            screen.show(session.host, zero_in, session.ears.level if session.ears else None, phones.view)

        stage.watchers.append(screen.watch)
        session.on_moment.append(show)
        session.watched = lambda: server.watched
        stage.warn(f"Strona z grą: {server.address}")
        if with_phones:
            phones.open()
        if browser:
            threading.Thread(target=_open_browser, args=(server.address,), daemon=True).start()
        yield server.address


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
