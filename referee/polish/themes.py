"""What is known of a theme: its likely answers, and the words that plainly don't fit it."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, islice

from referee.polish.families import branches
from referee.polish.kinds import kinds_of, listed_words, named_as, senses
from referee.polish.sounds import homophones
from referee.polish.spelling import complaint
from referee.polish.text import solid, words_in
from referee.polish.theme_tables import LooseTheme, built_in_rows, loose_themes
from referee.polish.theme_wording import Gist, gist, means_the_same
from referee.polish.vocabulary import zipf
from referee.polish.vulgar import is_vulgar

# As many as a loose theme has on a good letter.
_MOST_BY_SPELLING = 30


@lru_cache(maxsize=64)
def known_theme(text: str) -> LooseTheme | None:
    """The built-in loose theme that plainly means the same as the text."""
    asked = gist(text)
    # „Lata” may be the plural of „Lato”, so the very same words go first.
    return _by_gist().get(asked) or next(
        (t for own, t in _by_gist().items() if means_the_same(asked, own)), None
    )


@cache
def _by_gist() -> dict[Gist, LooseTheme]:
    return {gist(wording): theme for theme in loose_themes() for wording in theme.wordings}


def is_off_theme(word: str, theme: str, examples: Sequence[str] = ()) -> bool:
    """Only when the tables know the word, and the theme rules out its every sense."""
    known, words = known_theme(theme), words_in(word)
    if known is None or len(words) != 1:
        return False
    meant, arguable = senses(words[0])
    # Words that sound alike are one answer, read in the players' favour.
    arguable |= {solid(other) for other in homophones(words[0]) if zipf(other)}
    if not meant or not arguable.isdisjoint(map(solid, examples)):
        return False
    if meant <= known.unfit or solid(words[0]) in known.unfit:
        return True
    if arguable & known.fitting or named_as(words[0]) & known.fitting_kinds:
        return False
    return all(kinds_of(form) <= known.ruled_out for form in arguable)


def likely_answers(
    theme: str, letter: str | None = None, examples: Sequence[str] = (), spelling: str = ""
) -> tuple[str, ...]:
    """Best first, and nothing vulgar. `examples` and `spelling` are the deck's, if the theme has them."""
    start = (letter or "").lower()
    known = known_theme(theme)
    row = built_in_rows().get(known.text if known else theme)
    spelling = spelling or (row.spelling if row else "")
    # The built-in examples are in alphabetical order, and have their places in the ranking already.
    given = () if row and tuple(examples) == row.examples else examples
    own = [word for word in given if word.lower().startswith(start) and not is_vulgar(word)]
    if known:
        ranked = [word for word in known.answers if word.lower().startswith(start)]
    else:
        ranked = _by_spelling(spelling, start, row.examples if row else ()) if spelling else []
    return _each_once(word for word in own + ranked if not (spelling and complaint(word, spelling)))


def _by_spelling(rule: str, start: str, examples: Sequence[str]) -> list[str]:
    """Words that have kinds name things, as players do, so they go before other everyday words."""
    tiers = ([word for word in words if word.startswith(start)] for words in (listed_words(), branches()))
    ranked = chain(examples, chain.from_iterable(sorted(tier, key=zipf, reverse=True) for tier in tiers))
    fitting = (w for w in ranked if w.startswith(start) and w.islower() and not complaint(w, rule))
    return list(islice((word for word in fitting if zipf(word) and not is_vulgar(word)), _MOST_BY_SPELLING))


def _each_once(words: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for word in words:
        first.setdefault(solid(word), word)
    return tuple(first.values())
