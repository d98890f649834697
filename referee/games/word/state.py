"""A word game at one moment, and what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.events.common import Standing
from referee.games.game import leaders
from referee.games.word.deck import ROUNDS, TURNS_IN_ROUND, Round, Theme
from referee.games.word.moves import HouseRules, Said

TURNS = ROUNDS * TURNS_IN_ROUND
PLAYERS = range(4, 10)

SECOND_CHANCE_SECONDS = 10.0
VOLUNTEER_SECONDS = 10.0
COUNTDOWN_SECONDS = 5.0
ANSWER_SECONDS = 2.0

Side = tuple[str, ...]


class Phase(StrEnum):
    READING_CARDS = "reading_cards"
    THINKING = "thinking"
    VOLUNTEERING = "volunteering"
    COUNTDOWN = "countdown"
    OVER = "over"


def form_sides(players: tuple[str, ...]) -> tuple[Side, ...]:
    """Neighbours play together: in trios when there are nine, alone when five or seven, else in pairs."""
    size = 3 if len(players) == 9 else 1 if len(players) % 2 else 2
    return tuple(players[first : first + size] for first in range(0, len(players), size))


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    rounds: tuple[Round, ...]
    house_rules: HouseRules
    points: Mapping[str, int]
    """By player, those who have left included: a team's point goes to each of its members."""
    turns_played: int = 0
    used: tuple[Said, ...] = ()
    out: frozenset[str] = frozenset()
    second_chance: bool = False
    clue: Said | None = None
    giver: str | None = None
    volunteered: bool = False
    guesser: str | None = None
    next_players: tuple[str, ...] | None = None
    """The table from the next turn on, after someone left or joined in this one."""
    ended_early: bool = False
    former_sides: frozenset[Side] = frozenset()
    deciding: bool = False
    """Whether the last letter was added to break a tie."""

    @property
    def letters(self) -> tuple[str, ...]:
        """One for each turn."""
        return tuple(letter for round_ in self.rounds for letter in round_.letters)

    @property
    def over(self) -> bool:
        return self.ended_early or self.turns_played == sum(len(one.letters) for one in self.rounds)

    @property
    def settled(self) -> bool:
        return self.clue is None

    @property
    def phase(self) -> Phase:
        if self.over:
            return Phase.OVER
        if not (self.theme.text and self.letter):
            return Phase.READING_CARDS
        if self.clue is None:
            return Phase.THINKING
        return Phase.COUNTDOWN if self.in_teams or self.volunteered else Phase.VOLUNTEERING

    @property
    def place(self) -> tuple[int, int]:
        """The round and the turn within it, from 0. A finished game stays on its last turn."""
        turn = self.turns_played
        for index, round_ in enumerate(self.rounds):
            if turn < len(round_.letters):
                return index, turn
            turn -= len(round_.letters)
        return len(self.rounds) - 1, len(self.rounds[-1].letters) - 1

    @property
    def round(self) -> Round:
        return self.rounds[self.place[0]]

    @property
    def theme(self) -> Theme:
        return self.round.theme

    @property
    def letter(self) -> str:
        return self.round.letters[self.place[1]]

    @property
    def table(self) -> tuple[str, ...]:
        """Who plays from the next letter on."""
        return self.next_players or self.players

    @property
    def known(self) -> tuple[str, ...]:
        """The players, with those who have left and those who are about to join."""
        return tuple(dict.fromkeys((*self.players, *self.points, *(self.next_players or ()))))

    @property
    def sides(self) -> tuple[Side, ...]:
        return form_sides(self.players)

    @property
    def in_teams(self) -> bool:
        return len(self.sides[0]) > 1

    @property
    def voices(self) -> int:
        """How many must answer together."""
        return max(2, len(self.sides[0]))

    @property
    def sides_in(self) -> tuple[Side, ...]:
        """Those who may still give a clue on this letter."""
        return tuple(side for side in self.sides if side[0] not in self.out)

    def side_of(self, player: str) -> Side:
        return next(side for side in self.sides if player in side)

    @property
    def answering(self) -> tuple[str, ...]:
        """Those known to be in the attempt, the clue giver first."""
        if self.giver is None:
            return ()
        partners = self.side_of(self.giver) if self.in_teams else (self.guesser,)
        return (self.giver, *(player for player in partners if player and player != self.giver))

    @property
    def standings(self) -> tuple[Standing, ...]:
        """By side, unless new sides have put unequal totals together: then the new ones go by player.

        The final ones also have those who left with points.
        """
        sides = self.sides
        even = {side for side in sides if len({self.points[player] for player in side}) == 1}
        if len(even) < len(sides):
            whole = even & self.former_sides
            sides = tuple(part for side in sides for part in ([side] if side in whole else zip(side)))
        if self.over:
            sides += tuple((name,) for name, won in self.points.items() if won and name not in self.players)
        return tuple(Standing(side, self.points[side[0]]) for side in sides)

    @property
    def tied(self) -> tuple[Side, ...]:
        """The sides that a deciding letter would be for. Empty if there is no tie that one could break."""
        best = {player for side in leaders(self.standings) for player in side}
        sides = tuple(side for side in self.sides if best.intersection(side))
        return sides if len(sides) > 1 and best <= set(self.players) else ()

    @property
    def time_limit(self) -> float | None:
        """Seconds that this phase may last, counted while the referee is silent."""
        match self.phase:
            case Phase.THINKING:
                return SECOND_CHANCE_SECONDS if self.second_chance else self.house_rules.thinking_time
            case Phase.VOLUNTEERING:
                return VOLUNTEER_SECONDS
            case Phase.COUNTDOWN:
                return COUNTDOWN_SECONDS + ANSWER_SECONDS
            case _:
                return None
