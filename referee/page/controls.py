"""What a page can be asked to draw for the table to use. Each control holds the intent that it sends."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import msgspec

from referee.host.inputs import Intent

Value = TypeVar("Value")


class View(msgspec.Struct, rename="camel"):
    """Anything that is sent to a page."""


class Button(View):
    label: str
    intent: Intent
    question: int | None = None
    """The number of the question that it answers."""
    chosen: bool = False
    look: str = ""


class Pick(View):
    """A list beside a field, whose choice goes into the same intent."""

    label: str
    fills: str
    options: Sequence[str]


class Field(View):
    """What is typed goes, as it is, into that field of the intent which `fills` names."""

    label: str
    intent: Intent
    fills: str
    question: int | None = None
    pick: Pick | None = None


class Row(View):
    label: str
    buttons: list[Button]


Menu = Sequence[Row | Field]


def row(label: str, intents: Mapping[str, Intent]) -> Row:
    return Row(label, [Button(name, intent) for name, intent in intents.items()])


def choice(label: str, chosen: Value, options: Mapping[Value, str], intent: Callable[[Value], Intent]) -> Row:
    """`options` goes from each value to its label."""
    return Row(
        label, [Button(name, intent(value), chosen=value == chosen) for value, name in options.items()]
    )


def switch(label: str, on: bool, intent: Callable[[bool], Intent]) -> Row:
    return choice(label, on, {True: "tak", False: "nie"}, intent)
