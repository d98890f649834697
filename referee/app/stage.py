"""Where the referee appears: it carries the host's effects out, with its voice and before its watchers."""

from collections.abc import Callable, Sequence
from typing import Protocol, assert_never

from referee.errors import RefereeError
from referee.events.common import Event, Notice
from referee.events.word import Countdown
from referee.games.word.state import COUNTDOWN_SECONDS
from referee.host import effects
from referee.host.phones import DropPhone, OfferAddress, PhoneChoice, TrustPhones, UsePhones
from referee.storage import wordlists
from referee.voice.commentary import Commentary
from referee.voice.effects import Cue
from referee.voice.narration import narrate

Watcher = Callable[[Event, str], None]
"""Given each event with its Polish caption."""
Warn = Callable[[str], None]
"""Given what concerns whoever runs the laptop, and not the game."""


class Voice(Protocol):
    @property
    def busy_until(self) -> float: ...

    def say(self, text: str) -> None: ...

    def cue(self, cue: Cue) -> None: ...

    def adjust(self, speed: int, volume: int) -> None:
        """Each by a step up or down."""

    def countdown(self) -> float:
        """Counts from five, and returns the time of the silent zero."""

    def hush(self) -> None: ...


class Stage:
    def __init__(
        self, watchers: Sequence[Watcher] = (), voice: Voice | None = None, warn: Warn = lambda message: None
    ) -> None:
        self.watchers = list(watchers)
        self.voice = voice
        """None in a typed game."""
        self.warn = warn
        self.now = 0.0
        """The session's clock, in seconds."""
        self.zero: float | None = None
        """When the answer is due, while the referee counts down."""
        self.last_event: Event | None = None
        self.phones: Callable[[PhoneChoice], None] = lambda choice: None
        self._commentary = Commentary()

    @property
    def speaking(self) -> bool:
        return self.voice is not None and self.now < self.voice.busy_until

    def perform(self, effect: effects.Effect) -> None:
        match effect:
            case Event():
                self._tell(effect)
            case effects.SayAgain():
                self._tell(Notice(" ".join(map(narrate, effect.events))))
            case UsePhones() | TrustPhones() | DropPhone() | OfferAddress():
                self.phones(effect)
            case effects.Hush():
                if self.zero is None:
                    self._hush()
            case effects.ChangeVoice():
                if self.voice:
                    self.voice.adjust(effect.speed, effect.volume)
            case effects.Puzzled():
                if self.voice:
                    self.voice.cue(Cue.PUZZLED)
            case effects.StartCounting():
                self._hush()
                self.zero = self.voice.countdown() if self.voice else self.now + COUNTDOWN_SECONDS
                self._tell(Countdown(round(self.zero - self.now, 2)))
            case effects.StopCounting():
                self.zero = None
                self._hush()
            case effects.RememberWord():
                self._store(wordlists.remember_word, effect.word)
            case effects.ForgetWord():
                self._store(wordlists.forget_word, effect.word)
            case _:
                assert_never(effect)

    def show(self, event: Event) -> None:
        """Without saying it."""
        self._tell(event, aloud=False)

    def _tell(self, event: Event, aloud: bool = True) -> None:
        self.last_event, caption = event, narrate(event)
        if self.voice and event.aloud and aloud:
            cue, words = self._commentary.on(event)
            if cue:
                self.voice.cue(cue)
            if words:
                self.voice.say(words)
            caption = words or caption
        for watcher in self.watchers:
            watcher(event, caption)

    def _hush(self) -> None:
        if self.voice and self.speaking:
            self.voice.hush()

    def _store(self, change: Callable[[str, Warn], None], word: str) -> None:
        """The ruling stands, whatever becomes of the file."""
        try:
            change(word, self.warn)
        except RefereeError as error:
            self.warn(str(error))
