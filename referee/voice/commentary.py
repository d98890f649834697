"""What the referee says aloud of a word game's everyday events: short lines, which it takes in turn.

The page's history and "Sędzio, powtórz" have the full sentences.
"""

from collections import Counter

from referee.events import word
from referee.events.common import Event, GameStarted, Score, Standing
from referee.events.word import Discard, Match, Result, Ruling
from referee.polish.alphabet import spell
from referee.polish.inflection import genitive
from referee.polish.text import capital, listed
from referee.voice.effects import Cue
from referee.voice.narration import narrate, winners
from referee.voice.word_game import standing_down
from referee.voice.wording import sentence

_MISSES = {
    Match.SAME: ("Nieuznane",),
    Match.DIFFERENT: ("Pudło", "Różne słowa", "Nie to samo"),
    Match.SOLO: ("Brakuje głosu", "Ktoś milczy"),
    Match.LATE: ("Nierówno", "Za późno"),
    Match.SILENCE: ("Cisza",),
}
_PRAISE = ("Dla {1}.", "Brawo, {0}!", "Punkt {1}.", "Tak, {0}!", "Ładnie, {0}!")
_WITH_THE_LETTER = (word.RoundStarted, word.ThemeChanged, Ruling, word.LetterDiscarded, Score)
"""After these a letter is expected, and needs no introduction."""


class Commentary:
    def __init__(self) -> None:
        self._said: Counter[object] = Counter()
        self._last: Event | None = None

    def on(self, event: Event) -> tuple[Cue | None, str]:
        """A sound, and the words that follow it, if any."""
        last, self._last = self._last, event
        match event:
            case GameStarted(game="word"):
                return None, "Zaczynamy!"
            case word.RoundStarted():
                opening = "Ostatni temat" if event.round == event.rounds else "Temat"
                return None, f"{opening}: {sentence(event.theme)}"
            case word.TurnStarted() if isinstance(last, _WITH_THE_LETTER) and event.turn < event.turns:
                return None, f"{spell(event.letter)}."
            case Score() if isinstance(last, Ruling | word.LetterDiscarded):
                return None, _lead(event.standings)
            case word.WordGameOver() if len(event.winners) == 1:
                first, second, *_ = sorted((side.points for side in event.standings), reverse=True)
                return None, f"Koniec gry! {winners(event)} {first} do {second}. {event.afterword}".strip()
            case Ruling(result=Result.WON):
                return Cue.POINT, self._won(event)
            case Ruling(result=Result.FAILED):
                return Cue.FAILURE, self._failed(event)
            case word.SecondChance() if not self._is_first(word.SecondChance):
                return None, ""
            case word.Booed() if not self._is_first(word.Booed):
                return None, "Buu!"
            case word.LetterDiscarded() if event.cause is not Discard.SKIPPED:
                gone = "Czas minął." if event.cause is Discard.TIME else "Przepadło."
                example = self._next("Mogło być: {}.", "A {}?", "Choćby: {}.").format(event.example)
                return Cue.LOST, example if event.example else gone
            case _:
                return None, narrate(event)

    def _won(self, event: Ruling) -> str:
        """The side is always named, so that the table can correct it. One name does for a team."""
        names, whose = event.players, [genitive(player) for player in event.players]
        if len(set(event.points)) > 1:
            gain = self._next("Dwa dla {2}, jeden dla {3}.", "{0} i {1}.", "Dla {2} i {3}.").format(
                *names, *whose
            )
        else:
            ways = ("Punkt dla drużyny {1}.",) * self._is_first(Result.WON) or _PRAISE
            gain = self._next(*ways).format(names[0], whose[0])
        return f"{sentence(capital(event.words[0]), '!')} {gain} {event.feat}".strip()

    def _failed(self, event: Ruling) -> str:
        why = " ".join(event.reasons) or self._next(*_MISSES[event.match or Match.DIFFERENT]) + ":"
        if self._is_first((Result.FAILED, event.may_guess)):
            return f"{sentence(why.removesuffix(':'))} {standing_down(event)}"
        who = listed(event.out) if event.may_guess else event.out[0]
        return f"{why}{' Faul:' if event.reasons else ''} {who}."

    def _next(self, *lines: str) -> str:
        self._said[lines] += 1
        return lines[(self._said[lines] - 1) % len(lines)]

    def _is_first(self, kind: object) -> bool:
        """A rule is spelt out the first time that it applies."""
        self._said[kind] += 1
        return self._said[kind] == 1


def _lead(standings: tuple[Standing, ...]) -> str:
    first, second, *_ = sorted(standings, key=lambda side: -side.points)
    if first.points == second.points:
        return "Remis." if len(standings) == 2 else "Na czele remis."
    return f"{first.points} do {second.points} dla {genitive(first.players[0])}."
