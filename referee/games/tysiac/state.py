"""A game of Tysiąc at one moment. The score is never stored: it follows from the deals."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee.events.common import Standing
from referee.events.tysiac import Outcome
from referee.games.tysiac.deal import Deal

PLAYERS = range(2, 5)
GOAL = 1000
BOMB_POINTS = 60


@dataclass(frozen=True)
class Row:
    """A line of the score sheet."""

    number: int
    deal: Deal
    outcome: Outcome
    gains: Mapping[str, int]
    totals: Mapping[str, int]


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    deal: Deal
    """The one being played."""
    finished: tuple[Deal, ...] = ()
    sheet: tuple[Row, ...] = ()
    """It stops at the deal that wins, which after a correction need not be the last one played."""
    ended_early: bool = False

    def with_finished(self, index: int, deal: Deal) -> "State":
        """With that deal added or replaced. Earlier rows are kept, so that a long game replays quickly."""
        finished = (*self.finished[:index], deal, *self.finished[index + 1 :])
        state = replace(self, finished=finished, sheet=self.sheet[:index])
        for at in range(index, len(finished)):
            deal, before = finished[at], state.totals
            if max(before.values()) >= GOAL:
                break
            gains = _gains(deal, before, deal.bomb and has_bombed(deal.bidder, finished[:at]))
            totals = {player: before[player] + gains[player] for player in self.players}
            state = replace(state, sheet=(*state.sheet, Row(at + 1, deal, outcome(deal), gains, totals)))
        return state

    @property
    def totals(self) -> Mapping[str, int]:
        return self.sheet[-1].totals if self.sheet else dict.fromkeys(self.players, 0)

    @property
    def standings(self) -> tuple[Standing, ...]:
        return tuple(Standing((player,), total) for player, total in self.totals.items())

    @property
    def over(self) -> bool:
        return self.ended_early or max(self.totals.values()) >= GOAL

    @property
    def settled(self) -> bool:
        return True

    @property
    def on_barrel(self) -> tuple[str, ...]:
        barred = (player for player, total in self.totals.items() if _on_barrel(total, self.deal))
        return () if self.over else tuple(barred)


def has_bombed(player: str, deals: tuple[Deal, ...]) -> bool:
    return any(deal.bomb and deal.bidder == player for deal in deals)


def outcome(deal: Deal) -> Outcome:
    if deal.bomb:
        return Outcome.BOMB
    return Outcome.MADE if deal.won(deal.bidder) >= deal.bid else Outcome.FAILED


def _on_barrel(total: int, deal: Deal) -> bool:
    return deal.rules.classic and total >= deal.rules.barrel


def _gains(deal: Deal, totals: Mapping[str, int], bombed_before: bool) -> dict[str, int]:
    def gain(player: str) -> int:
        won = deal.won(player)
        if player == deal.bidder:
            if outcome(deal) is Outcome.MADE:
                return deal.bid if deal.rules.classic else won
            return 0 if deal.bomb and not bombed_before else -deal.bid
        if _on_barrel(totals[player], deal):
            return 0
        if player not in deal.seats:
            return deal.musik.points
        if deal.bomb:
            return BOMB_POINTS
        return (won + 5) // 10 * 10 if deal.rules.classic else won

    return {player: gain(player) for player in totals}
