"""Says one thing at a chosen moment of a live game, and compares what follows with typing the same words."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from referee.demo.actors import Actors, Told
from referee.demo.simulation import Simulation
from referee.demo.voices import SyntheticVoices
from referee.games.record import Record
from referee.hearing.engine import Hearing
from referee.provision.hearing import ENGINES, open_hearing
from referee.samples import Samples
from referee.sound.simulated import SimulatedRoom
from referee.voice.synthesis import Synthesiser

Said = tuple[str, Samples]
"""The words, which are empty for talk that must get no response, and their sound."""

_MOST_QUESTIONS = 4


@dataclass(frozen=True)
class Moment:
    game: Record[Any, Any]
    lines: Sequence[str]
    """Typed, to get there."""


@dataclass
class _Course:
    response: list[Told] = field(default_factory=list)
    changed: bool = False
    """Whether the response changed the game."""
    events: list[Told] = field(default_factory=list)
    """The response, and what follows when each question in turn gets its first reply."""

    def without(self, *events: str) -> list[Told]:
        return [told for told in self.events if told["event"] not in events]


class Trials:
    def __init__(self, hearing: Hearing, synthesiser: Synthesiser) -> None:
        self._hearing, self._synthesiser = hearing, synthesiser

    def verdict(self, moment: Moment, text: str, samples: Samples) -> tuple[str, list[str]]:
        """Also gives the captions of the response."""
        heard = self._follow(moment, samples)
        captions = [told["text"] for told in heard.response]
        if not captions:
            return "ignored", captions
        if not text:
            return "changed the game" if heard.changed else "responded", captions
        sure = any(told["event"] == "understood" for told in heard.response)
        aside = ("understood",) if sure else ("understood", "question")
        right = heard.without(*aside) == self._follow(moment, text).without(*aside)
        return f"{'sure' if sure else 'asked'}, {'right' if right else 'wrong'}", captions

    def _follow(self, moment: Moment, said: str | Samples) -> _Course:
        table = Simulation(moment.game, SimulatedRoom(), self._hearing, self._synthesiser)
        actors = Actors(table, SyntheticVoices(self._synthesiser, ()))
        log, course = actors.log, _Course(events=actors.log)

        def enter(line: str) -> Iterator[None]:
            table.type(line)
            yield from actors.wait(0.1)

        def steps() -> Iterator[None]:
            for line in (*moment.lines, "Sędzio, cicho"):
                yield from enter(line)
            yield from actors.let_referee_finish()
            log.clear()
            before = table.session.host.state
            # The listener may hold a remark for a breath, in case it goes on.
            yield from enter(said) if isinstance(said, str) else actors.until(table.sound(said, 0) + 1.5)
            # A bare "Sędzio" is only acknowledged.
            log[:] = [told for told in log if told["text"] != "Słucham."]
            course.response, course.changed = list(log), table.session.host.state != before
            for _ in range(_MOST_QUESTIONS):
                if log and log[-1].get("options"):
                    yield from enter(log[-1]["options"][0])

        table.run(steps(), actors.watch)
        return course


Sets = dict[str, tuple[Moment, Callable[[np.random.Generator], Iterable[Said]]]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", default="", help="measure the sets whose name contains this")
    parser.add_argument("--misses", action="store_true", help="list each clip that went wrong")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--engine", choices=ENGINES, default=ENGINES[0])
    parser.add_argument("--model")


def measure(sets: Sets, args: argparse.Namespace) -> None:
    with Synthesiser(system_voice=False) as synthesiser:
        trials = Trials(open_hearing(args.engine, args.model), synthesiser)
        for name, (moment, clips) in sets.items():
            tally = Counter[str]()
            for text, samples in clips(np.random.default_rng(args.seed)) if args.only in name else ():
                verdict, captions = trials.verdict(moment, text, samples)
                tally[verdict] += 1
                if args.misses and verdict != ("sure, right" if text else "ignored"):
                    print(f"  {text or 'talk'}: {verdict} {captions}", flush=True)
            if tally:
                shares = (f"{verdict} {n} ({n / tally.total():.1%})" for verdict, n in tally.most_common())
                print(f"{name}, {tally.total()} clips: {'; '.join(shares)}", flush=True)
