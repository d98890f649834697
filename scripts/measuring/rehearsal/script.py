"""Makes up a game. It ends early when real speakers run out of words, since no recording is used twice."""

import itertools
import random
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from referee.demo.scenes import Scene, Slip
from referee.games.word.deck import LETTERS, ROUNDS, TURNS_IN_ROUND
from referee.games.word.state import form_sides
from referee.polish.theme_tables import loose_themes
from referee.polish.themes import likely_answers
from referee.polish.validator import Verdict
from scripts.measuring.rehearsal import words as vocabulary
from scripts.measuring.rehearsal.clips import Clips
from scripts.measuring.rehearsal.words import ANY_THEME, Speakers, is_answer_form, is_playable, validator

NAMES = ("Barbara", "Krzysztof", "Bożena", "Cyprian", "Adam", "Natalia", "Mateusz", "Weronika", "Dominik")
_SLIPS = {None: 55, Slip.DIFFERENT: 25, Slip.SOLO: 5, Slip.LATE: 5, Slip.ILLEGAL_WORD: 5, Slip.USED_CLUE: 5}
_UNLISTED = 0.25
"""How often players look past the theme's list. It is a guess: real answers have not been counted."""
_MOST_ATTEMPTS_A_TURN = 3

Lineup = tuple[str, ...]
T = TypeVar("T", str, Lineup)


class Script:
    def __init__(self, clips: Clips, players: tuple[str, ...], speakers: Speakers, seed: int) -> None:
        self.players = players
        self.themes: list[str] = []
        self.letters: list[str] = []
        self._rng, self._sentences = random.Random(seed), clips.sentences
        recorded = vocabulary.recorded_words(clips, players) if speakers else {}
        self._unsaid = {player: recorded[speaker] for player, speaker in speakers.items()}
        self._sides = form_sides(players)
        self._clues: list[str] = []
        self._used: list[str] = []
        self._turns: list[deque[Scene]] = []
        while len(self.themes) < ROUNDS and self._plan_round():
            pass

    @property
    def scenes_left(self) -> int:
        return sum(map(len, self._turns))

    def next_scene(self, turn: int, letter: str, out: frozenset[str]) -> Scene | None:
        for passed in self._turns[: turn - 1]:
            passed.clear()
        for scenes in self._turns[turn - 1 : turn]:
            while scenes:
                if (scene := scenes.popleft()).players[0] not in out:
                    return scene
        return None

    def _plan_round(self) -> bool:
        """On a built-in theme, if the players can answer it on enough letters."""
        themes = self._shuffled(theme.text for theme in loose_themes() if theme.text not in self.themes)
        theme = next((one for one in themes if len(self._letters_for(one)) >= TURNS_IN_ROUND), ANY_THEME)
        self.themes.append(theme)
        for _ in range(TURNS_IN_ROUND):
            letters = sorted(self._shuffled(self._letters_for(theme)), key=self.letters.count)
            turns = ((letter, self._plan_turn(theme, letter)) for letter in letters)
            if (turn := next((turn for turn in turns if turn[1]), None)) is None:
                return False
            self.letters.append(turn[0])
            self._turns.append(deque(turn[1]))
        return True

    def _letters_for(self, theme: str) -> set[str]:
        fitting = self._fitting(theme)
        return {word[0] for lineup in self._lineups() for word in self._sayable(lineup, fitting)} & {*LETTERS}

    def _plan_turn(self, theme: str, letter: str) -> list[Scene]:
        scenes: list[Scene] = []
        out: set[str] = set()
        while len(scenes) < _MOST_ATTEMPTS_A_TURN and (not scenes or scenes[-1].slip):
            lineups = self._shuffled(lineup for lineup in self._lineups() if lineup[0] not in out)
            planned = (self._scene(lineup, theme, letter, first=not scenes) for lineup in lineups)
            if (scene := next(filter(None, planned), None)) is None:
                break
            scenes.append(scene)
            giver_alone = scene.slip is Slip.USED_CLUE and len(self._sides[0]) == 1
            out.update(scene.players[:1] if giver_alone else scene.players)
        return scenes

    def _scene(self, lineup: Lineup, theme: str, letter: str, first: bool) -> Scene | None:
        """A slip for which the players lack the words is left out."""
        rng, check = self._rng, validator()
        (slip,) = rng.choices(list(_SLIPS), list(_SLIPS.values()))
        # A word's chance falls with its place on the list.
        drawn = ((rng.expovariate(1 / at), word) for at, word in enumerate(self._fitting(theme), 20))
        fitting = [word for _, word in sorted(drawn)]
        unlisted = self._shuffled(vocabulary.unlisted_answers(theme, letter))
        answers = [*unlisted, *fitting] if rng.random() < _UNLISTED else [*fitting, *unlisted]
        on_letter = [word for word in answers if word[0] == letter]
        if not (word := self._first(lineup, on_letter)):
            return None
        words = [word] * len(lineup)
        if slip is Slip.SOLO:
            words = [word]
        elif slip is Slip.ILLEGAL_WORD:
            other = self._first(lineup, [one for one in answers if one[0] != letter])
            words, slip = ([other] * len(lineup), slip) if other else (words, None)
        elif slip is Slip.DIFFERENT:
            others = [*on_letter, *(one for one in self._any_words(lineup[-1]) if one[0] == letter)]
            other = self._first(lineup[-1:], (one for one in others if not check.same_lexeme(one, word)))
            words[-1], slip = (other, slip) if other else (word, None)
        fresh = (
            one
            for one in self._any_words(lineup[0])
            if one not in words
            and check.check_clue(one, self._used) == Verdict() == check.check_pair(words[0], one)
        )
        if not (clue := self._first(lineup[:1], fresh)):
            return None
        if slip is Slip.USED_CLUE:
            old = self._first(lineup[:1], self._shuffled(set(self._clues) - {*words}))
            clue, slip = (old, slip) if old else (clue, None)
        self._clues.append(clue)
        self._used += [clue, *words]
        for player, said in ((lineup[0], clue), *zip(lineup, words, strict=False)):
            self._unsaid.get(player, set()).discard(said)
        talk = rng.choice(self._sentences) if self._sentences and first and rng.random() < 0.4 else ""
        return Scene(lineup, clue, tuple(words), slip, talk)

    def _fitting(self, theme: str) -> list[str]:
        if theme != ANY_THEME:
            return [word.lower() for word in likely_answers(theme)]
        return sorted(filter(is_answer_form, set[str]().union(*self._unsaid.values())))

    def _lineups(self) -> list[Lineup]:
        if len(self._sides[0]) == 1:
            return list(itertools.permutations(self.players, 2))
        return [order for side in self._sides for order in itertools.permutations(side)]

    def _any_words(self, player: str) -> list[str]:
        return self._shuffled(self._unsaid.get(player, vocabulary.everyday_words()))

    def _sayable(self, players: Sequence[str], words: Iterable[str]) -> Iterable[str]:
        recorded = [self._unsaid[player] for player in players if player in self._unsaid]
        return (word for word in words if all(word in unsaid for unsaid in recorded))

    def _first(self, players: Sequence[str], words: Iterable[str]) -> str | None:
        return next(filter(is_playable, self._sayable(players, words)), None)

    def _shuffled(self, things: Iterable[T]) -> list[T]:
        listed = sorted(things)
        return self._rng.sample(listed, len(listed))
