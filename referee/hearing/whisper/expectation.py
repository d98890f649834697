"""What players are likely to say, as log priors in nats."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from referee.hearing.whisper.lexicon import Lexicon
from referee.hearing.whisper.search import words_of
from referee.polish.morphology import Reading, readings

# All of these were set by trial on simulated table scenes.
PER_ZIPF = 1.1
"""For each tenfold rise in a word's frequency."""
ON_THE_LETTER = 3.5
NON_WORD = -3.0
SEVERAL_WORDS = -1.5
SPLIT = -2.0
"""A word that Whisper writes as two, such as `prosto kąt`."""

# Above this frequency lie the small words of chatter, which Whisper overrates and players seldom choose.
# Numbers are as common, and are chosen.
_COMMONEST = 4.5
_PER_ZIPF_OF_CHATTER = -2.0
_HINT_ZIPF = 3.2
"""A hint counts as a word at least this common."""

_NOUN, _OTHER_HEADWORD, _GENDERED, _INFLECTED = 0.0, -1.0, -2.2, -4.0


def _form_prior(reading: Reading) -> float:
    is_base = reading.lemma.lower() == reading.form.lower()
    if reading.part == "subst" and reading.has("nom"):
        return _NOUN if is_base and not reading.is_name else _OTHER_HEADWORD
    if reading.part in ("inf", "adv") or (reading.has("nom") and (is_base or reading.part == "ger")):
        return _OTHER_HEADWORD
    return _GENDERED if reading.has("nom") else _INFLECTED


@lru_cache(maxsize=20_000)
def word_prior(spelling: str, zipf: float) -> float:
    """Players name things: a common noun in the nominative is likelier than a verb in the past."""
    # Nearly any string is some surname, or an obscure noun.
    usual = [r for r in readings(spelling) if not r.is_obscure and (spelling[0].isupper() or not r.is_name)]
    form = max(map(_form_prior, usual), default=_GENDERED)
    chatter = 0 if any(reading.part == "num" and reading.lemma == spelling for reading in usual) else zipf
    return form + PER_ZIPF * min(zipf, _COMMONEST) + _PER_ZIPF_OF_CHATTER * max(chatter - _COMMONEST, 0)


def meant(text: str) -> list[str]:
    """The words without repeats, and without a verb's `się`."""
    if " " not in text:
        return [text] if text else []
    words = [word for word, _ in groupby(text.split())]
    return [word for word in words if word != "się"] or words


class Expectation:
    """The prior for one utterance."""

    def __init__(self, lexicon: Lexicon, letter: str | None = None, hints: Sequence[str] = ()) -> None:
        self._lexicon, self.letter = lexicon, letter.lower() if letter else None
        self.hints = {"".join(words_of(hint)): hint for hint in hints if words_of(hint)}
        self._hint_beginnings = {hint[:end] for hint in self.hints for end in range(len(hint) + 1)}

    def _letter_prior(self, letters: str) -> float:
        return ON_THE_LETTER * (self.letter is not None and letters[:1] in (self.letter, ""))

    def promise(self, text: str) -> float:
        words = meant(text)
        letters = "".join(words)
        zipf = self._lexicon.commonest(letters)
        if letters in self._hint_beginnings:
            zipf = max(zipf or 0.0, _HINT_ZIPF)
        if zipf is not None:
            return self._letter_prior(letters) + PER_ZIPF * min(zipf, _COMMONEST) + SPLIT * (len(words) > 1)
        return self._letter_prior(letters) + (SEVERAL_WORDS if len(words) > 1 else NON_WORD)

    def prior(self, text: str) -> float:
        return self.weigh(text)[1]

    def _find(self, letters: str) -> tuple[str, float] | None:
        entry = self._lexicon.find(letters)
        found = entry and (entry[0], word_prior(*entry))
        if letters in self.hints and (not found or found[1] < PER_ZIPF * _HINT_ZIPF):
            return self.hints[letters], PER_ZIPF * _HINT_ZIPF
        return found

    def weigh(self, text: str) -> tuple[str, float, bool]:
        """The usual spelling, its prior, and whether each of its words is known."""
        words = meant(text)
        letters = "".join(words)
        prior = self._letter_prior(letters)
        if found := self._find(letters):
            return found[0], prior + found[1] + SPLIT * (len(words) > 1), True
        entries = [self._lexicon.find(word) for word in words]
        spelled = " ".join(entry[0] if entry else word for word, entry in zip(words, entries, strict=True))
        known = all(entry or _is_inflected(word) for word, entry in zip(words, entries, strict=True))
        if not known or len(words) == 1:
            return spelled, prior + NON_WORD + SEVERAL_WORDS * (len(words) > 1), known
        rarest = min(entry[1] if entry else 0.0 for entry in entries)
        return spelled, prior + SEVERAL_WORDS + 0.4 * (min(rarest, _COMMONEST) - _COMMONEST), True


def _is_inflected(word: str) -> bool:
    """The lexicon leaves out the rarer cases and tenses."""
    return any(not reading.is_name and not reading.is_obscure for reading in readings(word))
