"""Tells a chorus on one word from one in which a voice says another form of it: "koty" beside "kot"."""

import numpy as np

from referee.hearing.chorus.evidence import Spellings
from referee.hearing.chorus.search import Floats
from referee.hearing.chorus.timing import fits_of
from referee.hearing.chorus.weights import Signals
from referee.polish.morphology import nominatives, readings
from referee.polish.sounds import pronounce

_KINDS = ("shorter", "as_long", "longer")
"""A shorter form can hide wholly under the word and a longer one seldom does, so each has its weights."""
_VOWELS = "aeiy"
"""The loud "a" is heard through anything, and "i" hides most easily."""


def other_forms(word: str) -> list[str]:
    """Those that sound different."""
    return Spellings()([word, *nominatives(word)])[1:]


def forms_against(seats: Floats, word: str, voices: int) -> dict[str, Signals]:
    """For each other form, the signs that one voice said it."""
    if not (forms := other_forms(word)):
        return {}
    casts = [[word] * (voices - others) + [form] * others for form in forms for others in (1, voices)]
    own, *fits = fits_of(seats, [[word] * voices, *casts])
    found, inflected = {}, not any(one.lemma.lower() == word.lower() for one in readings(word))
    for form, mixed, in_all in zip(forms, fits[::2], fits[1::2], strict=True):
        sounds = pronounce(form)
        kind = _KINDS[1 + np.sign(len(sounds) - len(pronounce(word)))]
        signs = {
            **{each: each == kind for each in _KINDS},
            **{f"margin_of_{each}": (each == kind) * np.clip(own - mixed, -4, 10) for each in _KINDS},
            **{f"ends_in_{vowel}": sounds[-1] == vowel for vowel in _VOWELS},
            # If that form fits every voice better still, they agree, and only the word is in doubt.
            "in_all": np.clip(in_all - mixed, -7, 4),
            "inflected": inflected,
        }
        found[form] = {name: float(sign) for name, sign in signs.items()}
    return found
