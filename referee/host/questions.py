"""The referee's open questions, as data. They form a stack, and only the top one can be answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec

from referee.events.common import About, Question
from referee.host.assent import WAYS_TO_AGREE as WAYS_TO_AGREE
from referee.host.assent import YES_OR_NO as YES_OR_NO
from referee.host.grammar import Grammar
from referee.host.inputs import NO, YES, Intent, Reply

if TYPE_CHECKING:
    from referee.host.host import AnyHost

NO_REPLIES: Grammar[Intent] = Grammar()


class Topic(msgspec.Struct, frozen=True, tag=True, tag_field="topic"):
    """What a question is about. In those that a game saves, the name and fields are the journal's format."""

    def ask(self, host: "AnyHost") -> "AnyHost":
        raise NotImplementedError

    def take(self, host: "AnyHost", reply: Reply) -> "AnyHost":
        """Given the host with this question closed. A reply that settles nothing leaves it at that."""
        return host


@dataclass(frozen=True)
class Prompt:
    about: About
    message: str
    """Empty for a question that a refusal has already put."""
    options: Mapping[str, Intent] = field(default_factory=dict)
    """Replies that a screen can offer, each with its words. `replies` may accept others."""
    replies: Grammar[Intent] = NO_REPLIES
    subject: str = ""
    reminders: int = 0
    gives_up: bool = False
    """Whether silence after the last reminder is taken for a reply. Otherwise the referee waits."""
    due: bool = False
    """The game itself needs the answer, so no command opened it and it is no step of undo."""

    @classmethod
    def yes_or_no(cls, about: About, message: str, subject: str = "", reminders: int = 0) -> "Prompt":
        return cls(about, message, {"tak": YES, "nie": NO}, YES_OR_NO, subject, reminders, gives_up=True)

    @property
    def event(self) -> Question:
        return Question(self.about, self.message, tuple(self.options), self.subject)


@dataclass(frozen=True)
class OpenQuestion:
    number: int
    topic: Topic
    prompt: Prompt
    since: float | None = None
    """When it was last put to the table. None while it has yet to be put, or put again."""
    waited: float = 0.0
    reminded: int = 0
