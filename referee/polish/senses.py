"""A sentence as its words' meanings, whatever their forms, and which of its words say nothing."""

import itertools
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from referee.polish.morphology import Reading, readings
from referee.polish.sounds import sound_key
from referee.polish.tables import table_lines
from referee.polish.text import without_accents

WORD = re.compile(r"\w+(?:['’-]\w+)*")
NOT = "not"
"""The sense of a "nie" that denies what follows it. "Nie, pasuje" has none."""


_CORRECTS = "sprostowanie"
"""A word that stands in for what is denied in "to nie Kasia, tylko Tomek" or "Tomek, a nie Kasia"."""
_CONTRAST = re.compile(
    r"\b[Nn]ie (?:by[łl][ao]? )?(?:dla )?\w+(?: i \w+)?,? (?:tylko|lecz)\b"
    r"|(?<=\w)(?:,? a nie (?:dla )?\w+|, nie (?:dla \w+|[A-ZŁŚŻ]\w+))(?: i \w+)?(?=\W*$)"
)


def _plain(words: str) -> frozenset[str]:
    return frozenset(without_accents(words).split())


GLUE = _plain("to jest są się ten ta tę tą tego tej tym te na w z ze mi nam nas ty sobie ci cię")
"""What a pattern can do without."""
_ASKING_NICELY = _plain(
    "może możesz możemy można mogę mógłbyś mogłabyś moglibyśmy mogłybyśmy zechcesz da dałoby dasz"
)
_FILLERS = GLUE | _ASKING_NICELY | {_CORRECTS} | _plain(" ".join(table_lines("fillers.txt")))
_OPENERS = _plain(
    "dobra dobrze ok okej okay czekaj czekajcie zaraz chwila chwileczkę moment stop super świetnie spoko"
)
"""They say little at the start of a sentence that goes on."""
_SET_PHRASES = re.compile(
    r"\b(po prostu|w ogole|w sumie|w koncu|w takim razie|na razie|z laski swojej|mam prosbe|badz tak \w+|"
    r"moim zdaniem|naszym zdaniem|wedlug (mnie|nas)|(mysle|uwazam|sadze|wydaje mi sie)( ze)?|na pewno|"
    r"tym razem|w tej chwili|w tym momencie|dzien dobry|dobry wieczor|"
    r"(jesli|jezeli|jak) (mozesz|mozna|laska)|"
    r"nie (moglbys|moglibysmy)|przed chwila|od razu|ze tak powiem|do cholery|na milosc boska|tak naprawde|"
    r"jak nic|szkoda gadac|(szczerze|uczciwie) (mowiac|mowie)|po kolei|na koncu|od teraz|"
    r"nie no(?= \w)|o nie(?= \w)|(?<=ej )nie(?= no))\b"
)
_HEDGES = _plain(
    "jeśli jeżeli gdyby gdybyśmy gdy albo lub potem później jutro kiedyś wczoraj zawsze prawie żartuję "
    "żartowałem żartowałam żart niby podobno myślałem myślałam myśleliśmy myślałyśmy bałem bałam"
)
_ASKING_WHAT = _plain("dlaczego czemu ile kto kiedy gdzie jaki jaka jakie która które skąd czyj czyja")
_BECAUSE = _plain("bo boś ponieważ gdyż skoro")
_JOINS = _BECAUSE | _plain("ale więc który")
_PREFIX = re.compile(r"\b(w|z|po|do|za|wy|od|prze) (?=(\w{3,}))", re.IGNORECASE)
_LONGEST_RUN = 20
_BREAK = re.compile(r"[,;:.!?…–—]| - ")
_ACCENTED = {"a": "aą", "c": "cć", "e": "eę", "l": "lł", "n": "nń", "o": "oó", "s": "sś", "z": "zżź"}
_MOST_SPELLINGS = 200
_SHORTEST_SLIP = 5
"""Letters. A shorter word is one slip away from too many others."""


@dataclass(frozen=True)
class Word:
    text: str
    plain: str
    """Without case or diacritics."""
    lemmas: frozenset[str]
    senses: frozenset[str]
    """Its lemmas, and every group of synonyms that has it."""
    wanted: frozenset[str]
    """The senses that it stands for in a pattern."""
    moods: frozenset[str]
    """`past` and `third` tell what someone did or does. Any other form has `other`."""
    meant: str
    """Its text, or what that is taken to be a slip for."""
    known: bool = True
    filler: bool = False
    opens: bool = False
    """A filler only because more follows, as "czekaj" or "dobra" may be."""
    closes: bool = False
    """The last of its clause."""
    in_slot: bool = False
    clause: int = 0
    asks: bool = False
    """Its clause is a question, and not a polite request."""
    explains: bool = False
    """Its clause gives the reason for an earlier one."""

    @property
    def guessed(self) -> bool:
        """A slip that sounds the same is no guess."""
        return self.meant != self.text and sound_key(self.meant) != sound_key(self.text)

    @property
    def conjugated(self) -> bool:
        found = _common_readings(self.text.lower())
        return bool(found) and all(one.part in ("fin", "praet", "impt") for one in found)

    @property
    def corrects(self) -> bool:
        return self.plain == _CORRECTS

    @property
    def hedges(self) -> bool:
        return self.plain in _HEDGES and not self.filler

    @property
    def turns_around(self) -> bool:
        """Neither "nie cofaj" nor "dlaczego cofasz" asks for an undo."""
        return not self.filler and (NOT in self.senses or self.plain in _ASKING_WHAT)


@cache
def _groups() -> dict[str, list[str]]:
    """From each lemma, or `=form`, to the groups that have it."""
    groups: dict[str, list[str]] = {}
    for number, line in enumerate(table_lines("synonyms.txt")):
        for entry in line.split():
            groups.setdefault(without_accents(entry), []).append(f"#{number}")
    return groups


def _common_readings(word: str) -> list[Reading]:
    found = readings(word)
    return [one for one in found if not (one.is_name or one.is_obscure)] or list(found)


def _with_diacritics(word: str) -> list[Reading]:
    spellings = itertools.product(*(_ACCENTED.get(letter, letter) for letter in word))
    tried = itertools.islice(map("".join, spellings), _MOST_SPELLINGS)
    return [one for spelling in tried for one in _common_readings(spelling) if not one.is_name]


def _mood(reading: Reading) -> str:
    return "past" if reading.part == "praet" else "third" if reading.has("fin", "ter") else "other"


@lru_cache(maxsize=8192)
def _word(text: str, as_typed: bool) -> Word:
    plain, groups = without_accents(text), _groups()
    found = _common_readings(text.lower())
    if as_typed and text.isascii() and text.isalpha() and len(text) < 20 and plain not in _FILLERS:
        listed = any(without_accents(one.lemma) in groups for one in found)
        found = found if listed or any(not one.is_name for one in found) else _with_diacritics(plain) or found
    lemmas = frozenset({plain} if plain == "nie" else {plain, *(without_accents(r.lemma) for r in found)})
    # "Niezaliczone" is a form of "zaliczyć", and means the opposite.
    if any(one.has("neg") for one in found):
        lemmas = frozenset({plain})
    own = groups.get(f"={plain}", [])
    senses = lemmas.union(own, *(groups.get(lemma, ()) for lemma in lemmas))
    wanted = frozenset(own[:1]) or lemmas.union(*(groups.get(lemma, ())[:1] for lemma in lemmas))
    if plain in _FILLERS and not own:
        wanted = frozenset({plain})
    moods = frozenset(map(_mood, found)) or frozenset({"other"})
    known = bool(own) or not text.isalpha() or any(not one.is_surname for one in found)
    return Word(
        text, plain, lemmas, senses, wanted, moods, text, known or plain in _FILLERS, plain in _FILLERS
    )


def _respaced(text: str) -> str:
    """The recogniser misplaces spaces, as in "w znów grę" and "nie mamowy"."""

    def is_listed(text: str) -> bool:
        word = _word(text, False)
        return word.known and any(sense.startswith("#") for sense in word.senses)

    def joined(found: re.Match[str]) -> str:
        return found[1] if is_listed(found[1] + found[2]) else found[0]

    def parted(found: re.Match[str]) -> str:
        whole = found[0]
        if len(whole) > _LONGEST_RUN or _word(whole, True).known:
            return whole
        halves = ((whole[:at], whole[at:]) for at in range(2, len(whole) - 3))
        fitting = (two for two in halves if _word(two[0], False).filler or two[0].lower() == "nie")
        return next((" ".join(two) for two in fitting if is_listed(two[1])), whole)

    return WORD.sub(parted, _PREFIX.sub(joined, text))


def sentence(text: str, as_typed: bool = True) -> tuple[Word, ...]:
    """Text that is not `as_typed` has its diacritics."""
    text = _CONTRAST.sub(f", {_CORRECTS},", _respaced(text)) if as_typed else text
    words = [_word(word, as_typed) for word in WORD.findall(text)]
    words = _with_fillers(_in_clauses(words, WORD.split(text)[1:]))
    return tuple(
        _denying(word, words[at + 1 :]) if word.plain == "nie" else word for at, word in enumerate(words)
    )


def _in_clauses(words: list[Word], gaps: list[str]) -> list[Word]:
    ends = [
        after is None
        or after.plain in _JOINS
        or bool(_BREAK.search(gap) and not (after.plain.isdigit() and len(gap) == 1))
        for gap, after in itertools.zip_longest(gaps, words[1:])
    ]
    clauses = list(itertools.accumulate([0, *ends[:-1]]))
    questions = {clauses[at] for at, word in enumerate(words) if "?" in gaps[at] or word.plain == "czy"}
    questions -= {clauses[at] for at, word in enumerate(words) if word.plain in _ASKING_NICELY}
    reasons = {clauses[at] for at, word in enumerate(words) if at > 1 and word.plain in _BECAUSE}
    return [
        replace(word, clause=clause, closes=end, asks=clause in questions, explains=clause in reasons)
        for word, clause, end in zip(words, clauses, ends, strict=False)
    ]


def _with_fillers(words: list[Word]) -> list[Word]:
    idle, opening, placed = _in_set_phrases(words), True, []
    for at, word in enumerate(words):
        opens = opening and word.plain in _OPENERS
        filler = word.filler or opens or at in idle or word.plain in _JOINS
        opening = opening and filler
        if at in idle:  # The "tak" of "tak naprawdę" is no yes.
            word = replace(word, senses=frozenset({word.plain}) - {"tak", "nie"})
        placed.append(replace(word, filler=filler, opens=opens))
    return placed


def _denying(nie: Word, rest: list[Word]) -> Word:
    """Before mere fillers, as in "nie trzeba", it is still a plain "no" as well."""
    if nie.closes or nie.filler:
        return nie
    plain = all(word.filler or word.plain == "nie" for word in rest if word.clause == nie.clause)
    return replace(nie, senses=frozenset({NOT, "nie"} if plain else {NOT}), wanted=frozenset({NOT}))


def _in_set_phrases(words: list[Word]) -> set[int]:
    line, places = " ".join(word.plain for word in words), set()
    for phrase in _SET_PHRASES.finditer(line):
        first = line.count(" ", 0, phrase.start())
        places |= set(range(first, first + phrase[0].count(" ") + 1))
    return places


def is_opinion(text: str) -> bool:
    """Whether "to było …" is more likely to judge something than to name a word: "super", "bardzo trudne"."""
    judging = _word("świetne", False).wanted | _word("masakra", False).wanted | _word("nudny", False).wanted

    def judges(word: Word) -> bool:
        found = _common_readings(word.text.lower())
        describes = all(one.part in ("adv", "part", "interj") or one.has("adj", "n") for one in found)
        return bool(word.senses & judging) or (bool(found) and describes) or word.opens

    return any(map(judges, sentence(text)))


class Speller:
    """Takes a word that the dictionary lacks for one of a few, if it is a slip of the hand or ear away."""

    def __init__(self, words: frozenset[str]) -> None:
        self._by_sound = {without_accents(sound_key(word)): word for word in sorted(words)}
        self._by_letters = {without_accents(word): word for word in sorted(words)}

    def mended(self, word: Word) -> Word:
        if word.known or word.filler or len(word.plain) < _SHORTEST_SLIP - 1:
            return word
        slips = (len(word.plain) >= _SHORTEST_SLIP) + (len(word.plain) >= 2 * _SHORTEST_SLIP - 2)
        ways = ((without_accents(sound_key(word.text)), self._by_sound), (word.plain, self._by_letters))
        near = [
            (found[1], known[found[0]])
            for said, known in ways
            if (
                found := process.extractOne(
                    said, list(known), scorer=DamerauLevenshtein.distance, score_cutoff=slips
                )
            )
        ]
        if not near:
            return word
        meant = _word(min(near)[1], False)
        return replace(word, lemmas=meant.lemmas, senses=meant.senses, moods=meant.moods, meant=meant.text)
