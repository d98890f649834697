"""Whole numbers in Polish words, and back from words or digits in any case."""

from collections.abc import Sequence

from referee.polish.text import without_accents

LARGEST = 9999

_UNITS = "zero jeden dwa trzy cztery pięć sześć siedem osiem dziewięć"
_TEENS = (
    "dziesięć jedenaście dwanaście trzynaście czternaście piętnaście szesnaście siedemnaście osiemnaście "
    "dziewiętnaście"
)
_TENS = (
    "dwadzieścia trzydzieści czterdzieści pięćdziesiąt sześćdziesiąt siedemdziesiąt osiemdziesiąt "
    "dziewięćdziesiąt"
)
_HUNDREDS = "sto dwieście trzysta czterysta pięćset sześćset siedemset osiemset dziewięćset"
_VALUES = (*range(20), *range(20, 100, 10), *range(100, 1000, 100))
_CARDINALS = dict(zip(_VALUES, f"{_UNITS} {_TEENS} {_TENS} {_HUNDREDS}".split(), strict=True))

_OBLIQUE = {
    0: "zera zeru zerem zerze zerko",
    1: "jedna jedno jedną jednego jednej jednemu jednym",
    2: "dwie dwóch dwu dwom dwóm dwoma dwiema",
    3: "trzech trzem trzema",
    4: "czterech czterem czterema",
    5: "pięciu pięcioma",
    6: "sześciu sześcioma",
    7: "siedmiu siedmioma",
    8: "ośmiu ośmioma",
    9: "dziewięciu dziewięcioma",
    10: "dziesięciu dziesięcioma dycha dychy dychę dychą dyszka dyszkę",
    100: "stu stoma stówa stówy stówę stówą stów seta setę",
    200: "dwustu dwustoma",
    300: "trzystu",
    400: "czterystu",
    500: "pięciuset",
    600: "sześciuset",
    700: "siedmiuset",
    800: "ośmiuset",
    900: "dziewięciuset",
    1000: "tysiąc tysiące tysięcy tysiąca tysiącem tysiącu",
}
# What comes before the ending in "piątka" and in "piąty".
_NOUN_STEMS = {1: "jedyn", 2: "dwój", 3: "trój", 4: "czwór", 7: "siódem", 8: "ósem", 100: "set"}
_ORDINAL_STEMS = {
    1: "pierwsz", 2: "drugi", 3: "trzeci", 4: "czwart", 5: "piąt", 6: "szóst", 7: "siódm", 8: "ósm",
    9: "dziewiąt", 10: "dziesiąt", 20: "dwudziest", 30: "trzydziest", 40: "czterdziest",
    **{value: _CARDINALS[value].replace("ście", "st") for value in range(11, 20)}, 12: "dwunast",
    **{value: _CARDINALS[value] for value in range(50, 100, 10)},
}  # fmt: skip
_NOUN_ENDINGS = ("ka", "ki", "kę", "ką", "ce")


def in_words(number: int) -> str:
    """`sto dwadzieścia`, `minus czterdzieści`, up to `LARGEST`."""
    if number < 0:
        return f"minus {in_words(-number)}"
    if number in _CARDINALS:
        return _CARDINALS[number]
    if number >= 1000:
        thousands, rest = divmod(number, 1000)
        noun = "tysiące" if thousands < 5 else "tysięcy"
        head = "tysiąc" if thousands == 1 else f"{_CARDINALS[thousands]} {noun}"
    else:
        rest = number % (100 if number > 100 else 10)
        head = _CARDINALS[number - rest]
    return f"{head} {in_words(rest)}" if rest else head


def as_noun(number: int) -> str:
    """`dwójka`, `jedenastka`, `setka`, for a number that is one word up to 100."""
    return f"{_noun_stem(number)}ka" if number else "zero"


def ordinal(number: int, locative: bool = False) -> str:
    """The neuter form from 1 to 99: `drugie`, `dwudzieste pierwsze`, or `drugim`, `piątym`."""
    parts = (number,) if number in _ORDINAL_STEMS else (number - number % 10, number % 10)
    stems = (_ORDINAL_STEMS[part] for part in parts)
    return " ".join(stem + (("m" if stem.endswith("i") else "ym") if locative else "e") for stem in stems)


def _noun_stem(number: int) -> str:
    return _NOUN_STEMS.get(number) or _ORDINAL_STEMS[number]


def _forms() -> dict[str, int]:
    forms = {word: value for value, word in _CARDINALS.items()}
    forms |= {word: value for value, words in _OBLIQUE.items() for word in words.split()}
    forms |= {f"stów{ending}": 100 for ending in _NOUN_ENDINGS}
    for value in (*_ORDINAL_STEMS, 100):
        forms |= {_noun_stem(value) + ending: value for ending in _NOUN_ENDINGS}
    for value, stem in _ORDINAL_STEMS.items():
        if value > 10:
            stem = stem.replace("dziesiąt", "dziesięci")
            forms |= {f"{stem}u": value, f"{stem}oma": value}
    return {without_accents(word): value for word, value in forms.items()}


_FORMS = _forms()


def read_number(words: Sequence[str]) -> tuple[int, int] | None:
    """The number that the words begin with, and how many of them it takes. Diacritics may be missing."""
    if words and words[0].isascii() and words[0].isdigit():
        return (int(words[0]), 1) if len(words[0]) <= 9 else None
    number = taken = 0
    room = LARGEST + 1
    for word in map(without_accents, words):
        value = _FORMS.get(word)
        if value is None or (taken and not value):
            break
        # "Dwie stówy" and "dwa tysiące" multiply; "dwa sto" is two numbers.
        if taken == 1 and 1 <= number <= 9 and (value == 1000 or (value == 100 and word != "sto")):
            number, room = number * value, value
        elif value < room:
            number += value
            room = 0 if value < 20 else 10 ** (len(str(value)) - 1)
        else:
            break
        taken += 1
    return (number, taken) if taken else None


def in_genitive(number: int) -> str:
    """`dziewięciuset`, `dwudziestu jeden`, below a thousand."""
    if number == 1:
        return "jednego"
    return " ".join(_genitive_of(word) for word in in_words(number).split())


def _genitive_of(word: str) -> str:
    value = _FORMS[without_accents(word)]
    if value in _OBLIQUE:
        return {1: "jeden", 2: "dwóch"}.get(value) or _OBLIQUE[value].split()[0]
    return _ORDINAL_STEMS[value].replace("dziesiąt", "dziesięci") + "u"
