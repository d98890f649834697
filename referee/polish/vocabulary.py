"""The words that players may be expected to say, and how common each is."""

from functools import cache

from referee.polish.tables import table_lines, table_words
from referee.polish.text import solid

# Today's words are missing from the corpora or rare in them, but common at a table.
_TODAYS_ZIPF = 3.0
_ENDINGS = ("ami", "ach", "owi", "iem", "uje", "uję", "ów", "om", "em", "ie", "a", "u", "y", "i", "ę", "ą")


@cache
def todays_words() -> dict[str, str]:
    """Brands, titles and slang that the dictionary lacks: the usual spelling, by its lower case."""
    return {word.lower(): word for word in table_words("today.txt")}


@cache
def loanwords() -> dict[str, list[str]]:
    """Everyday loanwords, each with the Polish words that it stands for; none means any."""
    entries = (entry.partition(":") for entry in table_words("loanwords.txt"))
    return {word: meanings.split(",") if meanings else [] for word, _, meanings in entries}


@cache
def groups() -> list[tuple[float, str]]:
    """The table as it is stored, commonest first: a Zipf frequency and its words, each between spaces."""
    rows = (line.partition(" ") for line in table_lines("vocabulary.txt.gz"))
    return [(float(zipf), f" {words} ") for zipf, _, words in rows]


def vocabulary() -> list[tuple[str, float]]:
    """Base forms, plurals, common other forms and today's words, commonest first.

    Each comes once, a name with its capital, with its Zipf frequency: 0 is unknown, 3 is once in a
    million words, and 7 is `się`.
    """
    missing = {low: word for low, word in todays_words().items() if word.isalpha()}
    words = []
    for zipf, group in groups():
        for word in group.split():
            is_todays = missing.pop(word.lower(), None) is not None
            words.append((word, max(zipf, _TODAYS_ZIPF) if is_todays else zipf))
    words += [(word, _TODAYS_ZIPF) for word in missing.values()]
    return sorted(words, key=lambda entry: -entry[1])


@cache
def common_words() -> dict[str, float]:
    """Zipf frequencies by lower-case form, without the long tail, so that it loads at once."""
    words: dict[str, float] = {}
    for zipf, group in groups():
        if zipf >= 2:
            words.update(dict.fromkeys(group.lower().split(), zipf))
    return words


def zipf(word: str) -> float:
    """How common a form is; 0 for one that is rarer than once in ten million words."""
    return common_words().get(word.lower(), 0.0)


@cache
def _written() -> frozenset[str]:
    return frozenset(table_words("written.txt.gz"))


@cache
def _coined() -> frozenset[str]:
    return frozenset(map(solid, (*todays_words(), *table_words("hyphenated.txt"))))


def guessed_bases(word: str) -> list[str]:
    """What a form that the dictionary lacks may be an inflection of: `Netflixie` of `netflix`."""
    word = word.lower()
    stems = [word.removesuffix(ending).rstrip("'") for ending in _ENDINGS if word.endswith(ending)]
    return [stem + ending for stem in stems if len(stem) > 2 for ending in ("", "a", "e", "o", "y", "ować")]


def coined_base(word: str) -> str | None:
    """The brand, title or slang word that this is a form of, written solid."""
    return next((base for base in (solid(word), *guessed_bases(solid(word))) if base in _coined()), None)


def is_commonly_written(word: str) -> bool:
    """Whether Poles write this word, or its base form, although the dictionary lacks it."""
    if word.lower() in loanwords() or any(solid(word) in words for words in (loanwords(), _written())):
        return True
    return coined_base(word) is not None
