"""A call among other words, as in "słabe karty, pasuję"."""

import re
from collections.abc import Callable

from referee.host.grammar import fold
from referee.host.tysiac import words as role
from referee.host.tysiac.calls import Calls, Kind
from referee.host.tysiac.words import Word
from referee.polish.nicknames import is_nickname
from referee.polish.senses import Word as Said
from referee.polish.senses import sentence

_TELLING = {role.PLAYER, role.NUMBER, role.RANK, role.SUIT, role.PASS, role.MELD, role.BOMB, role.MUSIK}
_CORRECTING = re.compile(r"\b(pomyl|zle\b|blad|cofn|przejezycz|popraw|anuluj)|-\d|^[^:\d]+:")
"""Nor is a sign, or a stranger's name before a colon, ever left out."""
_MOST_UNKNOWN = 2
_LONGEST = 200
"""Letters."""


def gist(
    text: str, words_in: Callable[[str], list[Word] | None], calls_in: Callable[[str], Calls]
) -> tuple[Calls, bool]:
    """The calls, and whether they are sure: only whole clauses that say nothing of cards were left out."""
    if len(text) > _LONGEST or _CORRECTING.search(fold(text)):
        return (), False
    said = sentence(text)
    clauses = [[word for word in said if word.clause == at] for at in sorted({word.clause for word in said})]
    kept: list[str] = []
    sure = not any(word.hedges or word.corrects for word in said)
    for clause in clauses:
        whole = " ".join(word.text for word in clause)
        if words_in(whole) is not None:
            kept += [] if clause[0].asks else [whole]
            continue
        known = [word for word in clause if words_in(word.text) is not None]
        if not any(one.role in _TELLING for word in known for one in _of(word, words_in)):
            sure = sure and not any(is_nickname(word.text) and word.text.istitle() for word in clause)
            continue
        unknown = [word for word in clause if word not in known and not word.filler]
        if clause[0].asks or len(unknown) > _MOST_UNKNOWN or any(word.turns_around for word in clause):
            sure = False
            continue
        sure = sure and not unknown
        kept.append(" ".join(word.text for word in known))
    return calls_in(", ".join(kept)) or _pass_among(kept, calls_in), sure


def _of(word: Said, words_in: Callable[[str], list[Word] | None]) -> list[Word]:
    return [] if word.plain == "nic" else words_in(word.text) or []


def _pass_among(clauses: list[str], calls_in: Callable[[str], Calls]) -> Calls:
    """In "nic nie mam, pas" the first clause is no count."""
    calls = [call for clause in clauses for call in calls_in(clause)]
    passes = tuple(call for call in calls if call.kind is Kind.PASS)
    return passes[:1] if all(call in passes or not call.number for call in calls) else ()
