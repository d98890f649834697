"""The games that have been saved, as far as a host needs them, and the standings across evenings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from referee.events.common import Rank, Standing
from referee.games.game import leaders
from referee.host.grammar import fold
from referee.polish.inflection import counted
from referee.polish.numerals import ordinal

_MONTHS = (
    *("stycznia", "lutego", "marca", "kwietnia", "maja", "czerwca"),
    *("lipca", "sierpnia", "września", "października", "listopada", "grudnia"),
)


@dataclass(frozen=True)
class PastGame:
    id: str
    game: str
    title: str
    played: datetime
    """When its last move was made."""
    players: tuple[str, ...]
    standings: tuple[Standing, ...]
    over: bool

    def day(self, today: date, spoken: bool = False) -> str:
        then = self.played.date()
        if (ago := (today - then).days) in (0, 1):
            return ("dziś", "wczoraj")[ago]
        day = " ".join(f"{word}go" for word in ordinal(then.day).split()) if spoken else str(then.day)
        return f"{day} {_MONTHS[then.month - 1]}" + (f" {then.year}" if then.year != today.year else "")


def ranking(players: Sequence[str], results: Sequence[tuple[Standing, ...]]) -> tuple[Rank, ...]:
    """Of those at the table, over both games. A game in which nobody scored counts for nothing."""

    def names(sides: Sequence[tuple[str, ...]]) -> set[str]:
        return {fold(player) for side in sides for player in side}

    scored = [result for result in results if any(side.points for side in result)]
    winners = [names(leaders(result)) for result in scored]
    tables = [names([side.players for side in result]) for result in scored]
    ranks = (
        Rank(player, sum(fold(player) in won for won in winners), sum(fold(player) in at for at in tables))
        for player in players
    )
    return tuple(sorted((rank for rank in ranks if rank.games), key=lambda rank: (-rank.wins, rank.games)))


def ranking_in_words(ranks: Sequence[Rank]) -> str:
    levels: dict[int, list[str]] = {}
    for rank in ranks:
        levels.setdefault(rank.wins, []).append(rank.player)
    told = (
        f"{', '.join(names)}: {counted(wins, 'zwycięstwo') if wins else 'jeszcze bez zwycięstwa'}."
        for wins, names in levels.items()
    )
    return f"Ranking wszystkich wieczorów. {' '.join(told)}" if ranks else "Ranking jest jeszcze pusty."
