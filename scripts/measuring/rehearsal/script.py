"""Makes up a game from the words that were recorded."""

import random
from collections import defaultdict

from referee.demo import script as demo
from referee.demo.scenes import Scene, Slip
from referee.games.word.state import TURNS, form_sides
from referee.polish.alphabet import LETTER_NAMES
from referee.polish.morphology import readings
from referee.polish.validator import Validator, Verdict
from scripts.measuring.rehearsal.clips import Clips

_NAMES = ("Barbara", "Krzysztof", "Bożena", "Cyprian", "Adam", "Natalia", "Mateusz", "Weronika", "Dominik")
_SLIPS = {None: 55, Slip.DIFFERENT: 25, Slip.SOLO: 5, Slip.LATE: 5, Slip.ILLEGAL_WORD: 5, Slip.USED_CLUE: 5}
_SAID_TO_THE_REFEREE = {"tak", "nie", "pudło", "remis", "nikt", "sędzio"}
_MOST_ATTEMPTS_A_TURN = 3


def _is_answer_form(word: str) -> bool:
    """Players answer with a base form or a plural, not with "wodę" or "podlej"."""
    return any(
        one.lemma.lower() == word or (one.part == "subst" and one.has("nom")) for one in readings(word)
    )


class Script:
    def __init__(self, clips: Clips, players: int, seed: int) -> None:
        self.players = _NAMES[:players]
        self._rng = random.Random(seed)
        self._validator = Validator()
        self._sides = form_sides(self.players)
        self._voices = max(2, len(self._sides[0]))
        self._sentences = clips.sentences
        spare = sorted({word for scene in demo.SCENES for word in (scene.clue, *scene.words)})
        self._answers = self._playable(list(filter(_is_answer_form, clips.words(self._voices))), spare, 6)
        self._words = self._playable(clips.words(), spare, 100)
        self.letters = [self._rng.choice(self._answers)[0].lower() for _ in range(TURNS)]
        self._clues: list[str] = []
        self._used: list[str] = []
        self._attempts: dict[int, int] = defaultdict(int)

    def next_scene(self, turn: int, letter: str, out: frozenset[str]) -> Scene | None:
        rng = self._rng
        sides = [side for side in self._sides if side[0] not in out]
        self._attempts[turn] += 1
        if not sides or self._attempts[turn] > _MOST_ATTEMPTS_A_TURN:
            return None
        side = rng.choice(sides)
        guesser = rng.choice([player for player in self.players if player not in side])
        players = tuple(rng.sample(side, len(side))) if len(side) > 1 else (side[0], guesser)
        (slip,) = rng.choices(list(_SLIPS), list(_SLIPS.values()))
        fitting = [
            word for word in self._answers if (word[0].lower() == letter) != (slip is Slip.ILLEGAL_WORD)
        ]
        word = rng.choice(fitting or self._answers)
        words = [word] * (1 if slip is Slip.SOLO else self._voices)
        if slip is Slip.DIFFERENT:
            others = [other for other in self._words if not self._validator.same_lexeme(other, word)]
            words[-1] = rng.choice([other for other in others if other[0].lower() == letter] or others)
        if (slip is Slip.USED_CLUE and not self._clues) or not fitting:
            slip = None
        clue = rng.choice(self._clues) if slip is Slip.USED_CLUE else self._fresh_clue(words)
        self._clues.append(clue)
        self._used += [clue, *words]
        talk = rng.choice(self._sentences) if self._sentences and not out and rng.random() < 0.4 else ""
        return Scene(players, clue, tuple(words), slip, talk)

    def _fresh_clue(self, words: list[str]) -> str:
        check = self._validator
        return next(
            clue
            for clue in self._rng.sample(self._words, len(self._words))
            if check.check_clue(clue, self._used) == Verdict() == check.check_pair(words[0], clue)
        )

    def _playable(self, recorded: list[str], spare: list[str], enough: int) -> list[str]:
        """Legal words. Spare ones, which will be synthesised, come in only when too few were recorded."""
        taken = _SAID_TO_THE_REFEREE | {name.lower() for name in self.players}
        legal = [
            word
            for word in recorded
            if word not in taken
            and word[0] in LETTER_NAMES
            and self._validator.check_word(word, word[0]) == Verdict()
        ]
        return legal if len(legal) >= enough else [*legal, *spare]
