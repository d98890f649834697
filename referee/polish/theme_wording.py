"""Whether two wordings are plainly one theme, as „Rzeczy, które są czerwone” and „Bywa czerwone” are."""

from functools import lru_cache

from referee.polish.morphology import readings
from referee.polish.text import without_accents, words_in

Gist = frozenset[frozenset[str]]
"""The words that carry a theme's meaning, in no order, each as the base forms that it may have."""

# Words that only point at the answer, or say that it often is so.
_FILLERS = (
    "coś czegoś co czego to tego te ten rzecz rzeczy przedmiot przedmioty wszystko słowo słowa nazwa nazwy "
    "rodzaj rodzaje gatunek gatunki jakiś jakaś jakieś który która które którą którego których której którzy "
    "jest są być bywa bywają zwykle zazwyczaj często przeważnie czasem czasami "
    "ci nam się znajdziesz znajdziemy znajduje znajdują znaleźć zobaczysz zobaczyć widać widzisz spotkasz "
    "spotkać zrobione zrobiony zrobionego wykonane wykonany wykonanego"
)
# The first of each stands for the rest. Nothing here may negate or narrow.
_SYNONYMS = (
    "albo lub czy bądź i oraz, w we, z ze, można da daje możesz możemy, tym czym czymś którym którymi, "
    "ktoś kto kogo kogoś kim kimś osoba człowiek, kojarzyć skojarzenie związany wiązać, "
    "przydać przydawać przydatny, samochód auto, telefon smartfon komórka, "
    "lekarz doktor, wakacje urlop, dziewczynka dziewczyna, chłopiec chłopak, prezent upominek podarunek, "
    "mały malutki maleńki, sławny znany słynny, ładnie pięknie przyjemnie miło, zabierać zabrać brać wziąć, "
    "kupić kupować, wypić pić, pokroić kroić, złamać łamać, zgubić gubić, otworzyć otwierać, rzucić rzucać, "
    "usłyszeć słyszeć, zagrać grać, usiąść siedzieć siadać, włożyć założyć zakładać wkładać, "
    "schować ukryć chować, przenocować nocować, ugotować gotować, upiec piec, umyć myć, wyprać prać, "
    "pożyczyć pożyczać, kolekcjonować zbierać, wybuchnąć eksplodować, żyć mieszkać, pieniądz pieniądze, "
    "taki jaki, impreza przyjęcie, potrawa danie, posiadać mieć"
)
# Accents are dropped throughout, as a hurried typist drops them.
_STANDS_FOR = {w: group.split()[0] for group in without_accents(_SYNONYMS).split(",") for w in group.split()}
_SKIPPED = frozenset(without_accents(_FILLERS).split())
_CAN, _SEEN = frozenset({"mozna"}), {"znaleźć", "zobaczyć", "spotkać"}


@lru_cache(maxsize=4096)
def _meanings(word: str) -> frozenset[str]:
    if (plain := without_accents(word)) in _STANDS_FOR:
        return frozenset({_STANDS_FOR[plain]})
    # The dictionary files `nieświecący` under `świecić`.
    bases = {"nie" * r.has("neg") + without_accents(r.lemma) for r in readings(word) if not r.is_surname}
    return frozenset(_STANDS_FOR.get(base, base) for base in (plain, *bases))


def gist(text: str) -> Gist:
    words = words_in(text.lower())
    found = frozenset(_meanings(word) for word in words if without_accents(word) not in _SKIPPED)
    # What can be found in a kitchen is in a kitchen.
    return found - {_CAN} if _SEEN.intersection(words) else found


def means_the_same(a: Gist, b: Gist) -> bool:
    """Neither has a word that the other lacks, so a negation or a qualifier makes another theme."""
    return bool(a) and _is_within(a, b) and _is_within(b, a)


def _is_within(a: Gist, b: Gist) -> bool:
    return all(any(word & other for other in b) for word in a)
