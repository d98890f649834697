"""What every conversation with the table has: commands after "Sędzio", one open question and a timer."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from referee.errors import RefereeError
from referee.events.common import Continued, NotUnderstood, Paused, Question, Refused
from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.host.grammar import Grammar, Meaning
from referee.host.stage import Stage

LONGEST_LINE = 1000
REMINDER_SECONDS = 8.0

YES = ("tak", "(pewnie|oczywiście)", "zgadza się")
NO = ("nie",)
YES_OR_NO = Grammar({"yes": YES, "no": NO})

Handler = Callable[[Meaning], None]

_WAKE_WORD = re.compile(r"\W*(?:panie\s+)?s[ęe]dzio\b\W*(?:prosz[ęe]\b\W*)?", re.IGNORECASE)
_PLEASE = re.compile(r"(?<=\w)\W+prosz[ęe]\W*$", re.IGNORECASE)


@dataclass
class Asking:
    question: Question
    replies: Grammar
    take: Handler
    give_up: Callable[[], None] | None = None
    """What to do if nobody replies. Without it the referee waits."""
    reminders: int = 1
    since: float = 0.0


@dataclass(frozen=True)
class Remark:
    """Something said to the referee. It has no meaning when it was not understood."""

    meaning: Meaning | None
    is_reply: bool = False
    words: str = field(default="", compare=False)
    """As they were heard, if it was spoken."""


class Dialogue(ABC):
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.asking: Asking | None = None
        self.paused = False
        self.finished = False
        self.seconds_left: float | None = None
        """Of the game's timer, which stands still during a question or a pause."""
        self._waited = 0.0
        self._before_offer: Asking | None = None

    @property
    @abstractmethod
    def commands(self) -> Grammar:
        """What may follow "Sędzio"."""

    @property
    @abstractmethod
    def handlers(self) -> Mapping[str, Handler]:
        """One for each intent of `commands`."""

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def read_move(self, line: str) -> None:
        """A typed line that is neither a command nor a reply."""

    @property
    def over(self) -> bool:
        """Whether nothing is left but to correct the ending."""
        return False

    def close(self) -> None:  # noqa: B027
        """Called last, however the dialogue ended."""

    def is_move(self, line: str) -> bool:
        """Whether a typed line is plainly a move, and so no reply to the open question."""
        return False

    def is_command(self, line: str) -> bool:
        """Whether `read_move` would take a typed line for a command, which may come after the end too."""
        return False

    def without_speaker(self, line: str) -> str:
        return line

    def time_up(self) -> None:
        raise AssertionError("a dialogue that sets a timer must handle it")

    def phrases(self) -> tuple[str, ...]:
        """All that the referee listens for now."""
        replies = self.asking.replies.phrases if self.asking else ()
        closed = (phrase for phrase in replies if not phrase.endswith((ANY_WORD, ANY_REST)))
        woken = (f"Sędzio, {phrase}" for phrase in (*self.commands.phrases, *closed, ANY_REST))
        return tuple(dict.fromkeys((*replies, *woken)))

    def understand(self, text: str) -> Remark | None:
        """None for words that are not addressed to the referee."""
        woken = _WAKE_WORD.match(text)
        rest = _PLEASE.sub("", text[woken.end() :]) if woken else text
        if self.asking and (reply := self.asking.replies.parse(rest, open_ended=not woken)):
            return Remark(reply, is_reply=True)
        return Remark(self.commands.parse(rest)) if woken else None

    def interrupt(self) -> None:
        """Whoever addresses the referee cuts its announcement short."""
        self.stage.hush()

    def obey(self, remark: Remark) -> None:
        if remark.meaning:
            self.interrupt()
        with self.refusing():
            if remark.meaning is None:
                self.stage.tell(NotUnderstood())
            elif remark.is_reply and self.asking:
                self.asking.take(remark.meaning)
            else:
                self.handlers[remark.meaning.intent](remark.meaning)

    def read(self, line: str) -> None:
        """One typed or clicked line."""
        line = " ".join(unicodedata.normalize("NFC", line).split())
        with self.refusing():
            if len(line) > LONGEST_LINE or not line.isprintable():
                raise RefereeError("Nie umiem odczytać tego wiersza: jest za długi albo ma dziwne znaki.")
            if not self.is_move(line) and (remark := self.understand(self.without_speaker(line))):
                self.obey(remark)
            elif line and (not self.over or self.is_command(line)):
                self.read_move(line)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Turns a problem that the table can fix into a refusal, so that the game goes on."""
        try:
            yield
        except RefereeError as error:
            self.stage.tell(Refused(str(error)))

    def ask(self, asking: Asking) -> None:
        self.asking, self._waited = asking, 0.0
        asking.since = self.stage.now
        self.stage.tell(asking.question)

    def offer(self, command: Remark) -> None:
        """Asks whether a command that was not heard for sure is what was meant."""
        if not (self.asking and self.asking.question.about == "command"):
            self._before_offer = self.asking
        interrupted = self._before_offer

        def go_back() -> None:
            self.asking = interrupted
            if interrupted:
                self.ask(interrupted)

        def take(reply: Meaning) -> None:
            if reply.intent == "yes":
                self.asking = interrupted
                self.obey(command)
            else:
                self.stage.tell(NotUnderstood())
                go_back()

        self.interrupt()
        said = _WAKE_WORD.sub("", command.words, count=1)
        question = Question("command", f"Czy chodzi o „{said}”?", ("tak", "nie"), said)
        self.ask(Asking(question, YES_OR_NO, take, go_back, reminders=0))

    def pause(self, reason: str = "") -> None:
        self.paused = True
        self.stage.tell(Paused(reason))

    def go_on(self) -> None:
        self.paused = False
        self.stage.tell(Continued())
        self.remind()

    def remind(self) -> None:
        if self.asking:
            self.ask(self.asking)

    def pass_time(self, seconds: float) -> None:
        """Only the time in which the referee is silent is passed here."""
        with self.refusing():
            while not (self.paused or self.asking or self.finished) and self.seconds_left is not None:
                if seconds < self.seconds_left - 1e-6:
                    self.seconds_left -= seconds
                    return
                seconds, self.seconds_left = seconds - self.seconds_left, None
                self.time_up()
            # Typists see the question in front of them, and need no reminder.
            if self.asking and self.stage.voice and not self.paused:
                self._wait_for_reply(self.asking, seconds)

    def _wait_for_reply(self, asking: Asking, seconds: float) -> None:
        self._waited += seconds
        if self._waited < REMINDER_SECONDS:
            return
        if asking.reminders:
            asking.reminders -= 1
            self.ask(asking)
        elif asking.give_up:
            self.asking = None
            asking.give_up()
