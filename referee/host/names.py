"""Players' names: which are allowed, and how they are said."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from referee.errors import RefereeError
from referee.host.grammar import Slot, fold, words_of
from referee.polish.inflection import genitive, instrumental, name_forms
from referee.polish.morphology import Reading, readings
from referee.polish.nicknames import is_nickname, nicknames
from referee.polish.text import capital, listed

LONGEST_NAME = 40
_TITLES = ("babcia", "dziadek", "ciocia", "wujek")
_FAMILY = (*_TITLES, "mama", "tata", "mamusia", "tatuś")
_REPLIES = {words_of(word) for word in ("tak", "nie", "pudło", "remis", "nikt", "sędzio", "punkt")}


def split_names(text: str) -> tuple[str, ...]:
    """The names in a list such as "Ala, Bartek"."""
    names = (" ".join(name.split()) for name in unicodedata.normalize("NFC", text).split(","))
    return tuple(name for name in names if name)


def check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        said = words_of(name)
        if not said or not name.isprintable() or "," in name or len(name) > LONGEST_NAME:
            raise RefereeError(
                f"Tego imienia nie umiem użyć: {name[:LONGEST_NAME]!r}. "
                f"Imię musi zawierać litery i mieć najwyżej {LONGEST_NAME} znaków."
            )
        if said in _REPLIES:
            raise RefereeError(f"Imię „{name}” myliłoby się z odpowiedzią dla sędziego. Wybierzcie inne.")
        if said in seen:
            raise RefereeError(f"Imię „{name}” się powtarza. Niech jedna z tych osób użyje przezwiska.")
        seen.add(said)


def names_in(text: str) -> tuple[str, ...]:
    """The same for a list as people say it: "Ala, Bartek i Celina"."""
    return split_names(re.sub(r" (i|oraz) ", ",", text))


def name_slots(
    players: Sequence[str], groups: Iterable[Sequence[str]] = (), typed_groups: Sequence[Sequence[str]] = ()
) -> dict[str, Slot]:
    """`who` (Ania), `whose` (Ani), `partner` (Anią) and `whom` (any case), as tuples of players."""
    named = [*((player,) for player in players), *groups]

    def forms(inflect: Callable[[str], str], last_join: str = " i ") -> dict[str, object]:
        return {listed([inflect(name) for name in group], last_join): tuple(group) for group in named}

    who, whose = forms(str), forms(genitive)
    whom: dict[str, object] = {form: (player,) for player in players for form in name_forms(player)}
    whom |= whose
    written = {**nicknamed(players), **whom, **forms(str, " "), **who}
    if typed_groups:
        written = {**name_slots(players, typed_groups)["who"].written, **written}
    cases = {"who": who, "whose": whose, "whom": whom, "partner": forms(instrumental)}
    return {name: Slot(spoken, written) for name, spoken in cases.items()}


def nicknamed(players: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Every form of each nickname that can mean only one of them."""
    owners: dict[str, set[str]] = {}
    for player in players:
        for form in _other_forms(player):
            owners.setdefault(form, set()).add(player)
    return {form: tuple(found) for form, found in owners.items() if len(found) == 1}


@lru_cache(maxsize=64)
def _other_forms(player: str) -> tuple[str, ...]:
    return tuple(fold(form) for name in (player, *nicknames(player)) for form in name_forms(name))


def find_player(name: str, players: Sequence[str]) -> str | None:
    """The player of that name, however it is capitalised, with or without diacritics."""
    return next((player for player in players if fold(player) == fold(name.strip())), None)


def newcomer(said: str, former: Sequence[str]) -> str:
    """The name of someone who joins, said in any case. Whoever comes back gets their old name."""
    if player := find_player(said, former):
        return player
    singular = _as_first_name(said)
    if singular and not any(reading.has("nom") for reading in singular):
        return find_player(singular[0].lemma, former) or singular[0].lemma
    return capital(said)


def looks_like_a_name(said: str) -> bool:
    """A transcript has no capitals, so there it must be a first name."""
    return said[:1].isupper() or bool(_as_first_name(said))


_BETWEEN_NAMES = ("i", "oraz", "no", "jeszcze", "a", "potem", "na", "koncu")


def _read_names(words: Sequence[str]) -> tuple[tuple[str, ...], int] | None:
    """People who may be new to the referee, each in the nominative: "Marka, babcię Zosię i tatę"."""
    names: list[str] = []
    taken = 0
    for at, word in enumerate(words):
        name = _as_a_person(word)
        if name and at and at == taken and names[-1].lower() in _TITLES and name.lower() not in _FAMILY:
            names[-1] += f" {name}"
        elif name:
            names.append(name)
        elif not (names and at <= taken + 2 and fold(word) in _BETWEEN_NAMES):
            break
        taken = at + 1 if name else taken
    return (tuple(names), taken) if names else None


def _as_a_person(word: str) -> str | None:
    common = [one for one in readings(word.lower()) if not (one.is_name or one.is_obscure)]
    if kin := next((one.lemma for one in common if one.lemma in _FAMILY and one.has("sg")), None):
        return capital(kin) if word.lower() not in ("mam", "mamy") else None
    if is_nickname(word) and word.lower() != "ale":
        return capital(word)
    first_names = _as_first_name(word)
    # "Marka" is Marek, but "marka" is a brand and "Ale" is "but".
    if not first_names or (common and (word.islower() or any(one.part != "subst" for one in common))):
        return None
    return min(first_names, key=lambda one: (not is_nickname(one.lemma), not one.has("nom"))).lemma


NAMES = Slot({}, read=_read_names, name=listed)


def _as_first_name(word: str) -> list[Reading]:
    return [one for one in readings(word.capitalize()) if "imię" in one.kinds and one.has("sg")]
