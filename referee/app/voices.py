"""Carries the players' voices over from one evening to the next, if the table has asked for that."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from referee.app.stage import Stage
from referee.errors import RefereeError
from referee.events.common import Event, GameOver
from referee.events.tysiac import DealScored
from referee.events.word import RoundStarted
from referee.hearing.voiceprints import method, shipped_weights
from referee.listening.ears import Ears
from referee.storage.voiceprints import FORGETTING, KeptVoices, read_voices, write_voices


@contextmanager
def keeping_voices(ears: Ears, stage: Stage) -> Iterator[None]:
    """They are saved during the evening too, which often ends with its window being closed."""
    try:
        kept = read_voices() if ears.hearing.speaker_identifier else None
    except RefereeError as error:
        stage.warn(f"{error} Na razie uczę się głosów od nowa.")
        kept = None
    if kept is None:
        yield
        return
    known = _usable(kept)
    ears.voices.words |= {name: [np.array(voice, np.float32)] for name, voice in known.items()}
    whose = f"Znam głosy: {', '.join(known)}" if known else "Zapamiętam wasze głosy na następny raz"
    stage.warn(f"{whose}. Zapomnę je po poleceniu „{FORGETTING}”.")
    failed = False

    def save() -> None:
        nonlocal failed
        try:
            # The table may have had them forgotten meanwhile.
            if before := read_voices():
                learnt = {name: voice.round(3).tolist() for name, voice in ears.voices.portraits().items()}
                write_voices(KeptVoices(method=method(), voices=_usable(before) | learnt))
        except RefereeError as error:
            if not failed:
                stage.warn(str(error))
            failed = True

    def watch(event: Event, _: str) -> None:
        if isinstance(event, RoundStarted | DealScored | GameOver):
            ears.in_turn(save)

    stage.watchers.append(watch)
    try:
        yield
    finally:
        ears.in_turn(save).result()


def _usable(kept: KeptVoices) -> dict[str, list[float]]:
    size = len(shipped_weights().spread)
    return {
        name: voice for name, voice in kept.voices.items() if kept.method == method() and len(voice) == size
    }
