"""What a page can be asked to draw for the table to use. Each control sends a line, as if it were typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

View = dict[str, object]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Button:
    label: str
    line: str
    chosen: bool = False


@dataclass(frozen=True)
class Field:
    """Sends `line` followed by what was typed."""

    label: str
    line: str
    value: str | None = None
    """What a field for a number holds now."""


@dataclass(frozen=True)
class Row:
    label: str
    buttons: tuple[Button, ...]


def command(words: str) -> str:
    return f"Sędzio, {words}"


def commands(label: str, buttons: Mapping[str, str]) -> Row:
    """`buttons` goes from each label to what is said after "Sędzio"."""
    return Row(label, tuple(Button(name, command(words)) for name, words in buttons.items()))


def choice(label: str, chosen: Value, options: Mapping[Value, str], words: Callable[[Value], str]) -> Row:
    """`options` goes from each value to its label."""
    return Row(
        label, tuple(Button(name, command(words(value)), value == chosen) for value, name in options.items())
    )


def switch(label: str, on: bool, rule: str) -> Row:
    return choice(label, on, {True: "tak", False: "nie"}, lambda on: f"{'włącz' if on else 'wyłącz'} {rule}")


def listed(names: tuple[str, ...]) -> str:
    return " i ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
