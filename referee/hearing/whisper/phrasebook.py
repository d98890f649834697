"""Finds the few phrases of a long list that sound like a transcript."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.hearing.whisper.search import words_of
from referee.polish.numerals import read_number
from referee.polish.sounds import sound_key

# Both were set by trial.
_LEAST_LIKENESS = 0.4
"""The share of sounds that a phrase must have in common with a transcript, to be scored at all."""
_SOUNDS_TO_GIVE_UP = 9
"""After so many, a transcript that resembles no phrase is abandoned."""
# Sounds that differ only in voicing or hush are the first to be confused.
_ROUGH = str.maketrans("bdgwzźZśćńDQJyłj", "ptkfsSSSCncCCiui", "N")


def _rough(sounds: str) -> str:
    # "Trzy" and "czy" are all but one word.
    return sounds.replace("tS", "C").translate(_ROUGH)


def sounds_of(text: str) -> str:
    """A symbol for each sound, and none for a hesitation or a gap between words."""
    return "".join(map(sound_key, words_of(text)))


def slips(heard: str, wanted: str) -> float:
    """The edit distance of two strings of sounds. Swapping a sound for a similar one counts half."""
    rough = Levenshtein.distance(_rough(heard), _rough(wanted))
    return (Levenshtein.distance(heard, wanted) + rough) / 2


@dataclass(frozen=True)
class Opening:
    """A phrase with an open end, laid over a transcript."""

    head: str
    marker: str
    sounds: int
    slips: float
    rest: tuple[str, ...]


class PhraseBook:
    def __init__(self, phrases: Sequence[str]) -> None:
        self._closed: dict[str, list[str]] = {}
        self._open: list[tuple[str, str, str]] = []
        self.wants_transcript = ANY_REST in phrases
        for phrase in dict.fromkeys(phrases):
            if phrase == ANY_REST:
                continue
            if phrase.endswith((ANY_WORD, ANY_REST)):
                self._open.append((phrase[:-1].strip(), phrase[-1], sounds_of(phrase)))
            elif sounds := sounds_of(phrase):
                self._closed.setdefault(sounds, []).append(phrase)
        self.words = {sounds: alike for sounds, alike in self._closed.items() if " " not in alike[0]}
        """The phrases of one word, by their sounds."""
        self.has_numbers = sum(read_number(alike[:1]) is not None for alike in self.words.values()) >= 10
        heads = (head.rstrip(",") for head, marker, _ in self._open if marker == ANY_REST)
        self.call = max(heads, key=lambda head: sum(p.startswith(head) for p in phrases), default="")
        """What most phrases begin with, and any words may follow: "Sędzio"."""
        self._sounds = list(self._closed)
        self._rough = [_rough(sounds) for sounds in self._sounds]
        self._beginnings: dict[int, list[str]] = {}

    def calls(self, phrase: str) -> bool:
        return bool(self.call) and phrase.startswith(self.call)

    def nearest(self, transcript: str, limit: int) -> dict[str, list[str]]:
        """Phrases without a marker, by their sounds."""
        heard = sounds_of(transcript)
        near = [self._sounds[place] for place in _alike(heard, self._rough, 3 * limit)]
        return {
            sounds: self._closed[sounds] for sounds in sorted(near, key=lambda s: slips(heard, s))[:limit]
        }

    def openings(self, transcript: str) -> list[Opening]:
        """For each marker, the two phrases that the transcript most likely begins with."""
        words = transcript.split()
        beginnings = [sounds_of(" ".join(words[:cut])) for cut in range(len(words) + 1)]
        found = []
        for head, marker, sounds in self._open:
            off, cut = min((slips(heard, sounds), cut) for cut, heard in enumerate(beginnings))
            # Whisper may write an unclear word as two or three.
            fits = marker == ANY_REST or 1 <= len(words) - cut <= 3
            if fits and off <= (1 - _LEAST_LIKENESS) * len(sounds):
                found.append(Opening(head, marker, len(sounds), off, tuple(words[cut:])))
        found.sort(key=lambda opening: 2 * opening.slips - opening.sounds)
        return [o for marker in (ANY_WORD, ANY_REST) for o in [o for o in found if o.marker == marker][:2]]

    def rules_out(self, beginning: str) -> bool:
        """Whether speech that begins so can be none of the phrases."""
        heard = sounds_of(beginning)
        if len(heard) < _SOUNDS_TO_GIVE_UP:
            return False
        if self.openings(beginning):
            return False
        if len(heard) not in self._beginnings:
            every = (*self._rough, *(_rough(sounds) for _, _, sounds in self._open))
            self._beginnings[len(heard)] = list({rough[: len(heard)] for rough in every})
        return not _alike(heard, self._beginnings[len(heard)], 1)


def _alike(heard: str, rough: list[str], limit: int) -> list[int]:
    scorer = Levenshtein.normalized_similarity
    matches = process.extract(_rough(heard), rough, scorer=scorer, limit=limit, score_cutoff=_LEAST_LIKENESS)
    return [place for _, _, place in matches]
