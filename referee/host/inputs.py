"""All that reaches the host. Speech and typing are parsed into these, and the page sends them as they are."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, ClassVar

import msgspec

from referee.host.matching import Leeway


class Source(StrEnum):
    MICROPHONE = "microphone"
    KEYBOARD = "keyboard"
    PAGE = "page"
    PHONE = "phone"
    CLOCK = "clock"


class Intent(msgspec.Struct, frozen=True, tag=True, tag_field="intent"):
    """What someone wants, or what has happened at the table."""

    interrupts: ClassVar[bool] = True
    """Whoever addresses the referee cuts its announcement short."""

    @property
    def leeway(self) -> Leeway:
        return Leeway.NONE


class Loose(Intent, frozen=True):
    """It changes no score by itself."""

    @property
    def leeway(self) -> Leeway:
        return Leeway.SOME


class Harmless(Intent, frozen=True):
    """Easily put right if it was not meant, so it may be said loosely."""

    @property
    def leeway(self) -> Leeway:
        return Leeway.MUCH


class Inquiry(Intent, frozen=True):
    """Only asks to be told something."""

    @property
    def leeway(self) -> Leeway:
        return Leeway.ANY


class Happening(Intent, frozen=True):
    """Not addressed to the referee, who therefore goes on speaking."""

    interrupts = False


@dataclass(frozen=True)
class Input:
    intent: Intent
    source: Source = Source.KEYBOARD
    at: float = 0.0
    """When it began, on the session's clock."""
    question: int | None = None
    """The number of the question that it answers. It counts only while that question is being asked."""
    player: str | None = None
    """Who gave it, where that is known."""
    words: str = field(default="", compare=False)
    """As they were heard, if it was spoken."""


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    TIE = "tie"
    MISS = "miss"
    POINT = "point"
    NAMES = "names"
    NOBODY = "nobody"
    WORD = "word"
    BARE_WORD = "bare_word"
    """A word with nothing round it to show that it is meant for the referee."""
    CANCEL = "cancel"
    SILENCE = "silence"
    """Nobody replied, even when reminded."""


class Reply(Intent, frozen=True):
    verdict: Verdict
    players: tuple[str, ...] = ()
    word: str = ""

    @property
    def leeway(self) -> Leeway:
        return Leeway.LITTLE if self.verdict in (Verdict.NAMES, Verdict.NOBODY) else Leeway.NONE


YES, NO, CANCEL = Reply(Verdict.YES), Reply(Verdict.NO), Reply(Verdict.CANCEL)


class Line(Happening, frozen=True):
    """Typed, and still to be parsed: that depends on the state that the lines before it leave."""

    text: str


class Elapsed(Happening, frozen=True):
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e6)]
    counts: bool = True
    """False while the referee speaks, or something that may have come in time is being heard."""


class MicrophoneLost(Happening, frozen=True):
    reason: str


class MicrophoneBack(Intent, frozen=True):
    go_on: bool
    """False if the table had paused the game itself."""


class Called(Intent, frozen=True):
    """Just "Sędzio", with the command still to come."""


class Garbled(Happening, frozen=True):
    """A command that was not understood."""


class Mumbled(Happening, frozen=True):
    """A reply that was not made out."""

    again: bool


class Unclear(Happening, frozen=True):
    """Words that were not made out, and may or may not have been for the referee."""


class Undo(Intent, frozen=True):
    steps: Annotated[int, msgspec.Meta(ge=1)] = 1


class SetRule(Intent, frozen=True):
    """One house rule of one game, by the name of its field."""

    game: str
    name: str
    value: float | bool | None

    @property
    def leeway(self) -> Leeway:
        return Leeway.SOME


class Pause(Harmless, frozen=True): ...


class GoOn(Harmless, frozen=True): ...


class Repeat(Inquiry, frozen=True): ...


class TellScore(Inquiry, frozen=True): ...


class Help(Inquiry, frozen=True): ...


class TellRules(Inquiry, frozen=True): ...


class Quiet(Harmless, frozen=True): ...


class Why(Inquiry, frozen=True): ...


class Remark(Harmless, frozen=True):
    """An opinion, which asks for nothing."""

    kind: bool = True


class AdjustVoice(Harmless, frozen=True):
    """Each by a step up or down."""

    speed: int = 0
    volume: int = 0


class End(Harmless, frozen=True):
    confirmed: bool = False


class Rematch(Harmless, frozen=True): ...
