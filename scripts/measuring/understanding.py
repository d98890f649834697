"""How many natural phrases do what was meant, typed and spoken.

A row is a context, a line, and a plain line that means the same. Both must have the same effect.
What is meant as a `remark` must change nothing. Spoken, a command is given its "Sędzio".
"""

import argparse
import csv
import os
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.app.dealer import Dealer
from referee.app.evening import Evening
from referee.app.games import GAMES, Box
from referee.app.session import Session
from referee.app.stage import Stage
from referee.events.common import About, Event, NotUnderstood, Question, Refused, Understood
from referee.games.record import Record
from referee.games.tysiac import moves as tysiac
from referee.games.tysiac.rules import TYSIAC
from referee.games.word import moves as word
from referee.games.word.rules import WORD_GAME
from referee.hearing.engine import Hearing
from referee.hearing.utterance import MICROPHONE
from referee.host.checks import Check
from referee.host.effects import ChangeVoice, Effect
from referee.host.host import AnyHost
from referee.host.inputs import Input, Line
from referee.host.lobby_plan import Plan
from referee.host.step import step
from referee.host.word import intents
from referee.listening.ears import Ears
from referee.listening.voices import LobbyListener
from referee.provision.hearing import open_hearing
from referee.samples import RATE, Samples
from referee.sound.room import BLOCK, Acoustics, mix
from referee.voice.narration import narrate
from referee.voice.rhvoice import RHVOICE, RHVoice
from scripts.measuring.rehearsal.clips import from_seat

_PLAYERS = ("Ania", "Bartek", "Kasia", "Tomek")
_HIT = ("Ania: ! bale", "Ania: tratwa + Bartek: tratwa")
_PLAY = ("sto", "pas", "pas")
_CONTEXTS: dict[str, tuple[str | intents.Clue | intents.Chorus, ...]] = {
    "lobby": (),
    "seated": tuple(f"Jestem {name}" for name in _PLAYERS),
    "turn": (),
    "paused": ("pauza",),
    "won": _HIT,
    "missed": ("Ania: ! bale", "Ania: tratwa + Bartek: tankowiec"),
    "who": (intents.Clue("bale"), intents.Chorus("same", (word.Said("tratwa"),))),
    "vote": (*_HIT, "sprzeciw"),
    "bidding": ("sto",),
    "playing": _PLAY,
    "counting": (*_PLAY, "liczymy"),
}
_CARDS = ("bidding", "playing", "counting")
_WITHOUT_A_CALL = ("who", "vote", *_CARDS)

Outcome = tuple[AnyHost, list[Effect]]


def host_in(context: str) -> AnyHost:
    session = Session(Stage())
    evening = Evening(session, Box(Dealer(0)))
    if context in ("lobby", "seated"):
        evening.open_lobby(Plan())
    elif context in _CARDS:
        evening.open_game(Record.start(TYSIAC, tysiac.Setup(_PLAYERS[:3], tysiac.HouseRules())))
    else:
        rounds = Dealer(0, themes="Pływa", letters="t,k").deal(None)
        evening.open_game(Record.start(WORD_GAME, word.Setup(_PLAYERS, rounds)))
    for said in _CONTEXTS[context]:
        session.take(Input(Line(said) if isinstance(said, str) else said))
    return replace(session.host, aloud=True)


def typed(host: AnyHost, line: str) -> Outcome:
    after, effects = step(host, Input(Line(line)))
    return after, list(effects)


def spoken(host: AnyHost, sound: Samples, hearing: Hearing) -> Outcome:
    ears, effects = Ears(hearing, patient=True), list[Effect]()
    entry = GAMES.get(host.record.game.name)
    ears.attend(entry.listener if entry else LobbyListener)
    for start in range(0, len(sound) - BLOCK, BLOCK):
        ears.feed(MICROPHONE, sound[start : start + BLOCK], False, None)
        for given in ears.inputs(lambda: host):  # noqa: B023
            host, caused = step(host, given)
            effects += caused
    ears.close()
    return host, effects


def _essence(outcome: Outcome) -> object:
    host, effects = outcome
    told = [one for one in effects if isinstance(one, Event | ChangeVoice)]
    kinds = [type(one) for one in told if not isinstance(one, Understood | Question)]
    details = [one for one in told if isinstance(one, ChangeVoice) or hasattr(one, "message")]
    # Partners are one side, and more time may be any amount of it.
    state = (
        _stakes(host),
        getattr(host.state, "turns_played", 0),
        getattr(host.state, "house_rules", host.state),
    )
    told_alike = details if host.seconds_left is None or host.seconds_left <= 30 else []
    return state, host.paused, host.ending, kinds, told_alike


def _stakes(host: AnyHost) -> object:
    deal = getattr(host.state, "deal", None)
    return host.state.standings, host.state.players, deal and replace(deal, trickless=frozenset())


def verdict(host: AnyHost, meant: str, outcome: Outcome) -> str:
    after, effects = outcome
    if meant == "remark":
        if _stakes(after) != _stakes(host):
            return "harmful"
        return (
            "understood"
            if (after.state, after.paused, after.ending) == (host.state, False, None)
            else "wrong"
        )
    wanted = typed(host, meant)
    if after.question and after.question.prompt.about is About.EXPLAIN and meant.startswith("grają"):
        wanted = typed(wanted[0], "start")  # A whole table that is typed also starts the game.
        return "understood" if after.state == wanted[0].state else "harmful"
    if _essence(outcome) == _essence(wanted):
        return "understood"
    if after.question and isinstance(after.question.topic, Check):
        agreed = typed(after, "tak")
        return "offered" if _essence(agreed) == _essence(wanted) else "missed"
    if _stakes(after) not in (_stakes(host), _stakes(wanted[0])):
        return "harmful"
    told = [one for one in effects if isinstance(one, Event) and not isinstance(one, Understood)]
    return "missed" if all(isinstance(one, Refused | NotUnderstood | Question) for one in told) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "phrases", type=Path, nargs="?", default=Path(__file__).with_name("understanding.tsv")
    )
    parser.add_argument("--rhvoice", type=Path, metavar="DATA", help="speak them, from a seat in a room")
    parser.add_argument("--verbose", action="store_true", help="each line that was not understood")
    args = parser.parse_args()
    rows = list(csv.DictReader(args.phrases.read_text("utf-8").splitlines(), delimiter="\t"))
    chance, counts = np.random.default_rng(0), Counter[str]()
    engines = (RHVoice(args.rhvoice), open_hearing()) if args.rhvoice else None

    def say(host: AnyHost, row: dict[str, str]) -> Outcome:
        if engines is None:
            return typed(host, row["line"])
        called = row["context"] not in _WITHOUT_A_CALL
        text = f"Sędzio, {row['line'][0].lower()}{row['line'][1:]}" if called else row["line"]
        voice = from_seat(engines[0].say(text, chance.choice(RHVOICE), 1, 1), Acoustics(chance).seat())
        sound = mix(len(voice) / RATE + 2.5, (0.5, voice))
        return spoken(host, sound + chance.normal(0, 0.001, len(sound)).astype(np.float32), engines[1])

    with tempfile.TemporaryDirectory() as state:
        os.environ["REFEREE_STATE"] = state
        hosts = {context: host_in(context) for context in _CONTEXTS}
        for row in rows:
            host, outcome = hosts[row["context"]], say(hosts[row["context"]], row)
            counts[found := verdict(host, row["meant"], outcome)] += 1
            if args.verbose and found != "understood":
                told = (narrate(one) for one in outcome[1] if isinstance(one, Event))
                print(found, *row.values(), " ".join(told)[:120], sep=" | ", flush=True)
    print(", ".join(f"{name} {count} ({count / len(rows):.1%})" for name, count in counts.most_common()))


if __name__ == "__main__":
    main()
