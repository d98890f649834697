"""Players leaving and joining a word game."""

from collections.abc import Sequence

from referee.errors import RefereeError
from referee.games.word.attempts import require_seated
from referee.games.word.moves import SeatPlayers
from referee.games.word.state import PLAYERS
from referee.host.names import check_names, find_player
from referee.host.word.notes import WordRecord


def changed(record: WordRecord, leaving: Sequence[str] = (), joining: Sequence[str] = ()) -> SeatPlayers:
    state = record.state
    for player in leaving:
        require_seated(state, None if player in state.table else player)
    # Whoever comes back gets their old name, and with it their points.
    newcomers = (find_player(name, state.known) or name for name in joining)
    players = (*(player for player in state.table if player not in leaving), *newcomers)
    check_names(players)
    if len(leaving) == 1 and len(players) < min(PLAYERS):
        raise RefereeError(
            f"Do gry w słowa potrzeba od 4 do 9 osób. Powiedzcie, kto wchodzi na to miejsce, na przykład "
            f"„Sędzio, {leaving[0]} odchodzi, wchodzi Ewa”, albo „Sędzio, inna gra”."
        )
    return SeatPlayers(_in_former_seats(players, record))


def _in_former_seats(players: tuple[str, ...], record: WordRecord) -> tuple[str, ...]:
    """As at the last table of this size, so that no other team changes, whether one leaves or joins first."""
    tables = (then.table for then in reversed(record.states))
    former = next((table for table in tables if len(table) == len(players)), players)
    newcomers = (player for player in players if player not in former)
    return tuple(player if player in players else next(newcomers) for player in former)
