"""The lobby's list of players. Neighbours in it are a team."""

import random

from referee.errors import RefereeError
from referee.events.common import About, Notice
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.games.word.state import form_sides
from referee.host import lobby_intents as intents
from referee.host.checks import Check
from referee.host.inputs import Intent
from referee.host.lobby_plan import Lobby, Plan, last_table, planning, table_sizes
from referee.host.names import check_names
from referee.polish.text import listed


def obey(host: Lobby, intent: Intent) -> Lobby | None:
    """None for an intent that is not about the players."""
    players = host.state.players
    match intent:
        case intents.Seat():
            return seat(host, intent.players)
        case intents.Introduce():
            return seat(host, (*players, intent.name))
        case intents.Propose():
            check_names((*players, *intent.names))
            wording = f"dopisać do graczy: {', '.join(intent.names)}"
            return Check(intents.Seat((*players, *intent.names)), About.CONFIRM, wording).ask(host)
        case intents.Unseat():
            return seat(host, tuple(player for player in players if player != intent.name))
        case intents.Rename():
            _require_seated(players, intent.name)
            host = seat(host, tuple(intent.to if player == intent.name else player for player in players))
            return planning(host, renamed=(*host.state.renamed, (intent.name, intent.to)))
        case intents.MoveUp():
            _require_seated(players, intent.name)
            at = players.index(intent.name)
            return seat(host, _swapped(players, at, max(0, at - 1)))
        case intents.SeatTogether():
            return seat(host, _together(host.state, intent.players))
        case intents.Shuffle():
            return seat(host, _shuffled(host))
        case intents.SeatLastTable():
            if not last_table(host):
                raise RefereeError("Nie pamiętam żadnej wcześniejszej gry. Podajcie imiona graczy.")
            return _seated(host, last_table(host))  # Even if it is too large for the game that is chosen.
        case intents.TellPlayers():
            return host.telling(Notice(line_up(host.state)))
        case _:
            return None


def sides(plan: Plan) -> tuple[tuple[str, ...], ...]:
    in_teams = plan.game == WORD_GAME.name and len(plan.players) in WORD_GAME.table_sizes
    return form_sides(plan.players) if in_teams else tuple(zip(plan.players))


def line_up(plan: Plan) -> str:
    if not plan.players:
        return "Lista jest pusta."
    teams = sides(plan)
    between = " kontra " if len(teams[0]) > 1 else ", "
    return f"{'Grają' if plan.players[1:] else 'Gra'}: {between.join(map(listed, teams))}."


def seat(host: Lobby, players: tuple[str, ...]) -> Lobby:
    check_names(players)
    if len(players) > max(len(host.state.players), *table_sizes(host)):
        check_table(host, players)
    return _seated(host, players)


def check_table(host: Lobby, players: tuple[str, ...]) -> None:
    game = host.notes.games[host.state.game]
    if len(players) in game.table_sizes:
        return
    advice = f"Liczba graczy: {len(players)}."
    if game is WORD_GAME and len(players) in TYSIAC.table_sizes:
        advice = "Dopiszcie kogoś albo powiedzcie „Gramy w Tysiąca”."
    elif game is TYSIAC and players == host.state.players and len(players) > max(game.table_sizes):
        advice = f"Skreślcie tych, którzy nie grają, na przykład: „Sędzio, {players[-1]} nie gra”."
    raise RefereeError(f"{game.table_rule} {advice}")


def _seated(host: Lobby, players: tuple[str, ...]) -> Lobby:
    enough = len(host.state.players) < min(table_sizes(host)) <= len(players)
    host = planning(host, players=players)
    ready = " Gdy to już wszyscy, powiedzcie „Sędzio, start”." if enough else ""
    return host.telling(Notice(line_up(host.state) + ready))


def _require_seated(players: tuple[str, ...], name: str) -> None:
    if name not in players:
        raise RefereeError(f"Na liście nie ma imienia „{name}”.")


def _swapped(players: tuple[str, ...], one: int, other: int) -> tuple[str, ...]:
    seats = list(players)
    seats[one], seats[other] = seats[other], seats[one]
    return tuple(seats)


def _together(plan: Plan, team: tuple[str, ...]) -> tuple[str, ...]:
    """The others swap seats with the first one's partners, so that as few teams change as can."""
    players, size = plan.players, len(sides(plan)[0]) if plan.players else 1
    for name in team:
        _require_seated(players, name)
    if size == 1:
        rest = [player for player in players if player not in team[1:]]
        at = rest.index(team[0]) + 1
        return (*rest[:at], *team[1:], *rest[at:])
    if len(team) > size:
        raise RefereeError("Przy tylu osobach gra się w parach.")
    first = players.index(team[0]) // size * size
    for name in team[1:]:
        if name not in players[first : first + size]:
            free = next(at for at in range(first, first + size) if players[at] not in team)
            players = _swapped(players, players.index(name), free)
    return players


def _shuffled(host: Lobby) -> tuple[str, ...]:
    """Into other teams, or where there are none, into another order."""
    players, in_teams = host.state.players, len(sides(host.state)) < len(host.state.players)
    if len(players) < 2:
        raise RefereeError("Najpierw podajcie imiona graczy.")

    def layout(table: tuple[str, ...]) -> object:
        return set(map(frozenset, form_sides(table))) if in_teams else table

    chance, table = random.Random(f"{host.notes.chance} {len(host.record.moves)}"), players
    while layout(table) == layout(players):
        table = tuple(chance.sample(players, len(players)))
    return table
