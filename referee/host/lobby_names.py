"""Telling names from remarks, so that nothing but a player is ever seated."""

from collections.abc import Sequence

from referee.host.inputs import Intent
from referee.host.lobby_intents import Introduce, Propose, Seat
from referee.host.names import NAMES, find_player, names_in, split_names
from referee.polish.morphology import readings
from referee.polish.senses import sentence
from referee.polish.text import capital

_MOST_WORDS = 4
_FEWEST_BY_CAPITALS = 3
"""So many items, each with a capital, are a list of players whatever the dictionary says."""


def introduced(said: str) -> Intent | None:
    """What follows "Jestem". A capital marks a nickname, but "Jestem głodny" is a remark."""
    if _is_name(said) or (_may_be_name(said) and (said[0].isupper() or not readings(said))):
        return Introduce(capital(said))
    return Propose((capital(said),)) if _is_noun(said) and not _is_adjective(said) else None


def listed_players(text: str, seated: tuple[str, ...], fewest: int, start: bool = False) -> Intent | None:
    """`fewest` is the smallest table of the chosen game. A whole table may `start` the game at once."""
    names = _split(text, fewest)
    sure = sum(map(_is_name, names))
    possible = bool(names) and all(map(_may_be_name, names))
    by_capitals = len(names) >= _FEWEST_BY_CAPITALS and all(
        not name[0].islower() and (" " not in name or _may_be_name(name)) for name in names
    )
    if by_capitals or (possible and 2 * sure > len(names)):
        return table_with(names, seated, fewest, start)
    return Propose(names) if possible else None


def table_with(names: Sequence[str], seated: tuple[str, ...], fewest: int, start: bool = False) -> Seat:
    """A whole table takes the place of the list, unless it goes on with one that was begun."""
    goes_on = 0 < len(seated) < fewest and not any(find_player(name, seated) for name in names)
    if len(names) >= fewest and not goes_on:
        return Seat(tuple(names), start)
    return Seat((*seated, *(name for name in names if len(names) == 1 or not find_player(name, seated))))


def _split(text: str, fewest: int) -> tuple[str, ...]:
    names = names_in(text.rstrip(".!"))
    if (
        len(names) > 1
        and all(map(_is_name, names))
        and all(len(_people(name.split())) == 1 for name in names)
    ):
        return names
    words = [word for name in names for word in name.split()]
    # Two words may be one name, such as "Anna Maria", and what is heard has no commas.
    if "," not in text and len(words) >= max(3, fewest) and (known := _people(words)):
        return known
    alike = len({word[0].isupper() for word in words}) == 1
    return (
        split_names(",".join(words)) if "," not in text and alike and len(words) >= max(3, fewest) else names
    )


def _people(words: Sequence[str]) -> tuple[str, ...]:
    """If each of the words is a known name, or a title before one, in the nominative."""
    found = NAMES.read(words) if NAMES.read else None
    names = found[0] if found and isinstance(found[0], tuple) else ()
    return names if " ".join(names).lower() == " ".join(words).lower() else ()


def _is_name(name: str) -> bool:
    """A first name, a nickname or a relative, with a surname or the like after it."""
    words = name.split()
    return bool(words and _people(words[:1])) and all(
        _people([word]) or (word[0].isupper() and _is_noun(word)) for word in words[1:]
    )


def _may_be_name(name: str) -> bool:
    words = name.split()
    if not 0 < len(words) <= _MOST_WORDS or "?" in name:
        return False
    idle = all(word.filler for word in sentence(name))
    return _is_name(name) or (not idle and all(_people([word]) or _is_noun(word) for word in words))


def _is_noun(word: str) -> bool:
    """Or an adjective, such as "Rudy", or anything that the dictionary lacks."""
    found = readings(word)
    return " " not in word and (not found or any(r.part in ("subst", "adj") and r.has("nom") for r in found))


def _is_adjective(word: str) -> bool:
    return any(one.part == "adj" for one in readings(word))
