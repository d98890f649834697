"""What one phone shows. A phone can only name a control that it was shown, so these are also its rights."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import msgspec

from referee.errors import RefereeError
from referee.host.inputs import Input, Intent, Source
from referee.page.controls import Button, View


class Control(View):
    key: str
    label: str
    look: str
    entry: str
    """For a field, its kind of keyboard."""


class Group(View):
    title: str
    controls: list[Control]


class Line(View):
    name: str
    points: str
    own: bool


class PhoneView(View, kw_only=True):
    player: str | None = None
    free: list[str] | None = None
    """For a phone with no seat, the names to pick from."""
    may_type_name: bool = False
    heading: str = ""
    letter: str = ""
    status: str = ""
    said: str = ""
    buzzer: bool | None = None
    """Whether it can be pressed. None where there is no such button."""
    listens: bool = False
    may_speak: bool = False
    groups: list[Group] = msgspec.field(default_factory=list)
    score: list[Line] = msgspec.field(default_factory=list)
    sheet: list[list[str]] = msgspec.field(default_factory=list)
    secure_port: int | None = None
    """None where a microphone would be of no use."""


@dataclass
class Offer:
    """Collects one player's controls, and what each of them sends."""

    player: str
    trusted: bool
    groups: list[Group] = field(default_factory=list)
    _inputs: dict[str, Callable[[str], Input]] = field(default_factory=dict)
    _replies: dict[Intent, Input] = field(default_factory=dict)

    def buttons(self, title: str, buttons: Iterable[Button]) -> None:
        if controls := [self._button(button) for button in buttons]:
            self.groups.append(Group(title, controls))

    def entry(
        self, label: str, keyboard: str, make: Callable[[str], Intent], question: int | None = None
    ) -> None:
        key = _key(label, question)
        self._inputs[key] = lambda text: Input(make(text), Source.PHONE, 0, question, self.player)
        self.groups.append(Group(label, [Control(key, label, "", keyboard)]))

    def spoken(self, said: Intent, button: Button) -> None:
        """Saying that into the phone is as good as the button."""
        self._replies[said] = Input(button.intent, Source.PHONE, 0, button.question, self.player)

    @property
    def takes_speech(self) -> bool:
        return bool(self._replies)

    def use(self, key: str, text: str) -> Input:
        if key not in self._inputs:
            raise RefereeError("Tego nie da się już zrobić.")
        return self._inputs[key](text)

    def vet(self, heard: Input) -> Input | None:
        allowed = self._replies.get(heard.intent)
        return replace(allowed, words=heard.words) if allowed and allowed.question == heard.question else None

    def _button(self, button: Button) -> Control:
        key = _key(button.intent, button.question)
        self._inputs[key] = lambda _: Input(button.intent, Source.PHONE, 0, button.question, self.player)
        return Control(key, button.label, "main" if button.chosen else button.look, "")


def _key(*parts: object) -> str:
    """The same for as long as the control means the same, so that a tap never lands on a newer one."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]
