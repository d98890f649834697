"""The host's state. Nothing changes it: every method gives a new one, so a refusal leaves no trace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, Self, TypeVar

from referee.errors import RefereeError
from referee.events.common import Event, Highlight
from referee.games.game import Move, State
from referee.games.record import Record
from referee.host.effects import Effect
from referee.host.grammar import Grammar
from referee.host.inputs import Happening, Input, Intent, Reply
from referee.host.matching import Fit
from referee.host.past import PastGame
from referee.host.questions import OpenQuestion, Prompt, Topic

Notes = TypeVar("Notes")
SomeTopic = TypeVar("SomeTopic", bound=Topic)


class Ending(Enum):
    START = auto()
    RESUME = auto()
    REMATCH = auto()
    LOBBY = auto()
    PRACTISE = auto()
    LEAVE = auto()


class Begin(Happening, frozen=True):
    resumed: bool = False
    explain: bool = False
    topics: tuple[Topic, ...] = ()
    """The questions that were open when the game was left."""


@dataclass(frozen=True)
class Script:
    """How one game, or the lobby, is hosted. Each function may refuse, by raising `RefereeError`."""

    commands: Callable[["AnyHost"], Grammar[Intent]]
    """What may follow "Sędzio"."""
    read: Callable[["AnyHost", str], Input | None]
    """Parses a typed line. None passes over it."""
    obey: Callable[["AnyHost", Intent], "AnyHost"]
    proceed: Callable[["AnyHost", "AnyHost"], "AnyHost"]
    """Given the host before and after an input, asks what is due and sets the timer."""
    situation: Callable[[Any], list[Event]] = lambda state: []
    """What the table must know to play on from a state of the game."""
    weigh: Callable[["AnyHost", Fit[Intent]], Fit[Intent] | None] = lambda host, fit: fit
    """What some words are worth at this moment of the game, where the grammar alone cannot tell."""
    time_up: Callable[["AnyHost"], "AnyHost"] = lambda host: host
    saved_topics: tuple[type[Topic], ...] = ()
    """The questions that are still open after a resume."""
    highlights: Callable[[Any], list[Highlight]] = lambda record: []
    can_break_tie: Callable[[Any], bool] = lambda state: False


@dataclass(frozen=True)
class Host(Generic[State, Move, Notes]):
    script: Script
    record: Record[State, Move]
    notes: Notes
    """What this game's host keeps in mind beside the record."""
    aloud: bool = False
    """False in a typed game."""
    now: float = 0.0
    questions: tuple[OpenQuestion, ...] = ()
    asked: int = 0
    """How many questions the evening has had, so that no two share a number."""
    paused: bool = False
    seconds_left: float | None = None
    """Of the game's timer, which stands still during a question or a pause."""
    announced: tuple[Event, ...] = ()
    """The last change in the game, to be repeated on request."""
    ending: Ending | None = None
    sequel: Intent | None = None
    """What the next host is to begin with."""
    past: Callable[[], Sequence[PastGame]] = tuple
    """The other saved games, the latest first."""
    given: Input = Input(Begin())  # noqa: RUF009
    """The input that is being dealt with."""
    effects: tuple[Effect, ...] = ()
    """Those of that input so far."""

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def situation(self) -> list[Event]:
        return self.script.situation(self.state)

    @property
    def question(self) -> OpenQuestion | None:
        return self.questions[-1] if self.questions else None

    def topic(self, kind: type[SomeTopic]) -> SomeTopic | None:
        """That of an open question, even one that another has interrupted."""
        return next((asked.topic for asked in self.questions if isinstance(asked.topic, kind)), None)

    def obeying(self, intent: Intent) -> "AnyHost":
        if not isinstance(intent, Reply):
            return self.script.obey(self, intent)
        if self.question is None:
            raise RefereeError("O nic teraz nie pytam.")
        return self.question.topic.take(self.closing(), intent)

    def telling(self, *effects: Effect) -> Self:
        return replace(self, effects=(*self.effects, *effects))

    def noting(self, **changes: Any) -> Self:
        notes: Any = self.notes
        return replace(self, notes=replace(notes, **changes))

    def announcing(self, *events: Event) -> Self:
        """Tells of a change in the game, which closes every question and starts the timer afresh."""
        announced = tuple(event for event in events if event.aloud) or self.announced
        return replace(self.telling(*events), questions=(), seconds_left=None, announced=announced)

    def playing(self, *moves: Move) -> Self:
        return self.rewriting(len(self.record.moves), moves)

    def rewriting(self, kept: int, moves: Sequence[Move]) -> Self:
        record, events = self.record.rewrite(kept, moves)
        return replace(self, record=record).announcing(*events)

    def asking(self, topic: Topic, prompt: Prompt, revised: bool = False) -> Self:
        """Takes the place of an open question of its kind. A `revised` one still takes that one's replies."""
        kinds = [type(asked.topic) for asked in self.questions]
        at = kinds.index(type(topic)) if type(topic) in kinds else len(kinds)
        number = self.questions[at].number if revised and at < len(kinds) else self.asked + 1
        questions = (*self.questions[:at], OpenQuestion(number, topic, prompt))
        return replace(self, questions=questions, asked=max(number, self.asked))

    def closing(self) -> Self:
        """Without the top question. The one that it interrupted is put again."""
        return replace(self, questions=self.questions[:-1]).with_question(since=None)

    def with_question(self, **changes: Any) -> Self:
        if self.question is None:
            return self
        return replace(self, questions=(*self.questions[:-1], replace(self.question, **changes)))

    def require_unpaused(self) -> None:
        if self.paused:
            raise RefereeError("Trwa przerwa. Żeby grać, powiedzcie: „Sędzio, gramy dalej”.")


AnyHost = Host[Any, Any, Any]
