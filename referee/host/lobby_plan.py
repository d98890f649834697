"""What the lobby knows, and the one way to change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from referee.events.common import Standing
from referee.games.game import Game
from referee.games.tysiac.moves import HouseRules as TysiacRules
from referee.games.word.moves import HouseRules
from referee.games.word.rules import WORD_GAME
from referee.host.host import Host
from referee.host.inputs import Intent
from referee.host.past import PastGame


@dataclass(frozen=True)
class Plan:
    """All that is chosen before a game. Each game's rules are kept while the table looks at the other."""

    players: tuple[str, ...] = ()
    game: str = WORD_GAME.name
    word_rules: HouseRules = field(default_factory=HouseRules)
    tysiac_rules: TysiacRules = field(default_factory=TysiacRules)
    edition_chosen: bool = False
    number: int | None = None
    """Which theme of each card, from 1."""
    real_cards: bool = False
    short: bool = False
    explain: bool = False
    initiated: frozenset[tuple[str, str]] = frozenset()
    """Each game with those who have played it this evening, and so need no offer of its rules."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Old names with new ones, so that a voice can follow its player."""

    # To its host a plan is a game with no score, in which each move is the next plan.
    over = False
    settled = True

    @property
    def standings(self) -> tuple[Standing, ...]:
        return ()


PLANNING: Game[Plan, Plan] = Game(
    "lobby", Plan, {}, range(10), "", lambda plan: plan, lambda _, plan: (plan, [])
)


@dataclass(frozen=True)
class Notes:
    games: Mapping[str, Game[Any, Any]]
    today: date
    chance: int = 0
    """The seed of the shuffles."""
    back: bool = False
    """Whether the table has come back from a game or a practice."""
    wish: Intent | None = None
    """What it came back with."""


Lobby = Host[Plan, Plan, Notes]


def planning(host: Lobby, **changes: Any) -> Lobby:
    return replace(host, record=host.record.play(replace(host.state, **changes))[0])


def table_sizes(host: Lobby) -> range:
    return host.notes.games[host.state.game].table_sizes


def unfinished(host: Lobby) -> list[PastGame]:
    return [game for game in host.past() if not game.over]


def last_table(host: Lobby) -> tuple[str, ...]:
    return next((game.players for game in host.past()), ())
