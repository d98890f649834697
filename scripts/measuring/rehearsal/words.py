"""The words that a rehearsal's players can say, and which real speaker plays whom."""

import random
from collections import defaultdict
from functools import cache

from referee.games.word.state import form_sides
from referee.polish.alphabet import LETTER_NAMES
from referee.polish.kinds import kinds, listed_words
from referee.polish.morphology import readings
from referee.polish.themes import is_off_theme, known_theme, likely_answers
from referee.polish.validator import Validator, Verdict
from referee.polish.vocabulary import zipf
from referee.polish.vulgar import is_vulgar
from scripts.measuring.rehearsal.clips import Clips

Speakers = dict[str, str]
"""From a player to the speaker whose recordings they use. The others have synthetic voices."""

ANY_THEME = "Cokolwiek"
_SAID_TO_THE_REFEREE = {"tak", "nie", "pudło", "remis", "nikt", "sędzio"}
_EVERYDAY = 3.0
"""Zipf: once in a million words."""
_FEWEST_SHARED = 2

validator = cache(Validator)


@cache
def is_playable(word: str) -> bool:
    if not word.isalpha() or word[0].lower() not in LETTER_NAMES or word in _SAID_TO_THE_REFEREE:
        return False
    return not is_vulgar(word) and validator().check_word(word, word[0].lower()) == Verdict()


@cache
def is_answer_form(word: str) -> bool:
    """Players answer with a base form or a plural, not with "wodę" or "podlej"."""
    return any(
        one.lemma.lower() == word or (one.part == "subst" and one.has("nom")) for one in readings(word)
    )


@cache
def everyday_words() -> list[str]:
    return [word for word in listed_words() if zipf(word) >= _EVERYDAY]


def unlisted_answers(theme: str, letter: str) -> list[str]:
    """Words that arguably fit, and that the referee does not expect."""
    if (known := known_theme(theme)) is None:
        return []
    arguable = known.fitting.union(*(kinds()[kind] for kind in known.fitting_kinds))
    unlisted = arguable.difference(word.lower() for word in likely_answers(theme, letter))
    on_letter = (word for word in unlisted if word.startswith(letter) and zipf(word))
    return sorted(word for word in on_letter if not is_off_theme(word, theme))


def recorded_words(clips: Clips, players: tuple[str, ...]) -> dict[str, set[str]]:
    """By speaker. The players' names are kept for replies."""
    said = defaultdict(set)
    for word in clips.words():
        for speaker in clips.takes[word] if is_playable(word) and word.capitalize() not in players else ():
            said[speaker].add(word)
    return said


def cast(clips: Clips, players: tuple[str, ...], seed: int) -> Speakers:
    """Those who answer together need words in common. The more they have, the likelier their draw."""
    rng, sides = random.Random(seed), form_sides(players)
    recorded = sorted(recorded_words(clips, players).items())
    rng.shuffle(recorded)  # Many have the same words, and ties go to the first.
    free = {speaker: set(filter(is_answer_form, words)) for speaker, words in recorded}
    speakers: Speakers = {}
    for group in sides if len(sides[0]) > 1 else (players,):
        circles = [_circle(first, free, len(group)) for first in free]
        if circles := [(circle, shared) for circle, shared in circles if shared >= _FEWEST_SHARED]:
            ((circle, _),) = rng.choices(circles, [shared**2 for _, shared in circles])
            speakers |= zip(group, circle, strict=True)
            free = {speaker: words for speaker, words in free.items() if speaker not in circle}
    return speakers


def _circle(first: str, words: dict[str, set[str]], size: int) -> tuple[list[str], int]:
    """The speakers who have most in common with the first, and how many words that is."""
    circle = sorted(words, key=lambda other: (other != first, -len(words[other] & words[first])))[:size]
    return circle, len(set.intersection(*(words[speaker] for speaker in circle))) * (len(circle) == size)
