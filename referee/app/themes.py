"""Finds a theme by its text, for the commands that are given one."""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from referee.errors import RefereeError
from referee.games.word.deck import Theme
from referee.polish.spelling import letters_with_answers
from referee.polish.theme_wording import gist, means_the_same
from referee.storage.decks import LONGEST_THEME, load_deck


def _key(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", text).lower()))


class Themes:
    """Those of the players' deck, and then the built-in ones."""

    def __init__(self, deck: Path | None, warn: Callable[[str], None] = lambda _: None) -> None:
        self._own = load_deck(deck, letters_with_answers, warn).themes if deck else ()
        self._found = {"": Theme("")}

    @cached_property
    def _by_text(self) -> dict[str, Theme]:
        return {_key(theme.text): theme for theme in reversed((*self._own, *load_deck().themes))}

    def find(self, text: str) -> Theme:
        """A theme that no deck has is loose."""
        if len(text) > LONGEST_THEME:
            raise RefereeError(f"Temat może mieć najwyżej {LONGEST_THEME} znaków. Skróć go.")
        if text not in self._found:
            # A spelling rule makes fouls, so it takes its theme's very words.
            alike = (t for t in self._own if not t.spelling and means_the_same(gist(text), gist(t.text)))
            self._found[text] = self._by_text.get(_key(text)) or next(alike, Theme(text))
        return self._found[text]
