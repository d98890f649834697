"""What happened in a scene, and how rulings on scenes are counted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.app.themes import Themes
from referee.hearing.engine import Chorus, Outcome
from referee.listening.likely import answer_chances
from scripts.training.recordings import Row

TRUE = ("same", "same_form", "trio_same", "other_letter")
DIFFERENT = ("different", "trio_different")
KINDS = (*TRUE, *DIFFERENT, "forms", "solo", "late", "pair_for_trio", "trio_solo", "trio_late", "noise")


@dataclass(frozen=True)
class Truth:
    kind: str
    letter: str
    words: tuple[str, ...]

    @staticmethod
    def of(scene: Row) -> "Truth":
        return Truth(scene["kind"], scene["letter"], tuple(scene["words"].lower().split()))

    @property
    def expected(self) -> int:
        return 3 if "trio" in self.kind else 2

    def is_named(self, words: Iterable[str]) -> bool:
        return {word.lower() for word in words} == set(self.words)


def likely_answers_of(scene: Row) -> dict[str, float]:
    """A staged scene lists them, and a real table's names its theme."""
    listed = dict.fromkeys(scene.get("likely", "").split(), 1.0)
    return listed or answer_chances(Themes(None).find(scene.get("theme", "")), scene["letter"])


Ruled = Sequence[tuple[Truth, Chorus]]


@dataclass(frozen=True)
class Measure:
    kinds: tuple[str, ...]
    holds: Callable[[Truth, Chorus], bool]

    def count(self, rulings: Ruled) -> tuple[int, int]:
        """In how many of how many answers."""
        held = [self.holds(truth, chorus) for truth, chorus in rulings if truth.kind in self.kinds]
        return sum(held), len(held)


def _ruled(*outcomes: Outcome) -> Callable[[Truth, Chorus], bool]:
    return lambda _, chorus: chorus.outcome in outcomes


def _awarded(as_said: bool) -> Callable[[Truth, Chorus], bool]:
    return lambda truth, chorus: chorus.outcome is Outcome.SAME and truth.is_named(chorus.words) is as_said


RIGHT = {
    "true pair awarded": Measure(("same",), _awarded(as_said=True)),
    "different pair refused": Measure(("different",), _ruled(Outcome.DIFFERENT)),
    "true trio awarded": Measure(("trio_same",), _awarded(as_said=True)),
    "both different words named": Measure(("different",), lambda truth, chorus: truth.is_named(chorus.words)),
    "true pair of a form awarded": Measure(("same_form",), _awarded(as_said=True)),
    "lone voice caught": Measure(("solo",), _ruled(Outcome.SOLO)),
    "late voice caught": Measure(("late",), _ruled(Outcome.LATE)),
    "silence caught": Measure(("noise",), _ruled(Outcome.SILENCE)),
}
WRONG = {
    "award for different words": Measure(DIFFERENT, _ruled(Outcome.SAME)),
    "award for two forms": Measure(("forms",), _ruled(Outcome.SAME)),
    "award for one voice or none": Measure(("solo", "noise"), _ruled(Outcome.SAME)),
    "award for a late voice": Measure(("late",), _ruled(Outcome.SAME)),
    "pair awarded as a trio": Measure(("pair_for_trio",), _ruled(Outcome.SAME)),
    "award for a misheard word": Measure(TRUE, _awarded(as_said=False)),
    "true chorus refused": Measure(
        TRUE, _ruled(Outcome.DIFFERENT, Outcome.SOLO, Outcome.LATE, Outcome.SILENCE)
    ),
}


def print_measures(columns: Mapping[str, Ruled]) -> None:
    print(" " * 28, *(f"{name:>18}" for name in columns))
    for name, measure in (RIGHT | WRONG).items():
        counts = [measure.count(ruled) for ruled in columns.values()]
        if any(of for _, of in counts):
            print(f"{name:28}", *(f"{f'{n}/{of}':>11} {n / max(of, 1):6.1%}" for n, of in counts))
