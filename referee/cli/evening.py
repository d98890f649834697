"""`referee` alone: sets a game up by asking, then plays it."""

import argparse

from referee.cli.games import GAMES
from referee.cli.output import tell
from referee.cli.table import add_table_arguments, open_table
from referee.cli.word_options import add_word_arguments, games_from, plan_from
from referee.errors import RefereeError
from referee.host.lobby import Lobby
from referee.storage.journal import SavedGame, saved_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    add_word_arguments(parser)


def run(args: argparse.Namespace) -> int:
    plan, games, saved = plan_from(args), games_from(args), _left_unfinished()
    with open_table(args) as session:
        lobby = Lobby(session.stage, plan, saved.record.state.players if saved else ())
        session.run(lobby)
        if saved and lobby.plan.resume:
            games.resume(session, saved)
        elif lobby.finished:
            games.start(session, lobby.plan)
    return 0


def _left_unfinished() -> SavedGame | None:
    """Only the last game played is offered. An older one is left to `referee resume`."""
    try:
        last = next(saved_games(GAMES, tell), None)
    except RefereeError as error:
        tell(str(error))  # A folder that cannot be listed is no reason to refuse a new game.
        return None
    return None if last is None or last.record.state.over else last
