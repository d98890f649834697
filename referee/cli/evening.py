"""`referee` alone: sets a game up by asking, then plays it."""

import argparse

from referee.cli.games import GAMES
from referee.cli.output import tell
from referee.cli.table import add_table_arguments, open_table
from referee.cli.word_options import add_word_arguments, games_from, plan_from
from referee.errors import RefereeError
from referee.host.lobby import Lobby
from referee.storage.journal import last_unfinished, saved_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    add_word_arguments(parser)


def run(args: argparse.Namespace) -> int:
    plan, games = plan_from(args), games_from(args)
    try:
        saved = last_unfinished(GAMES)
    except RefereeError as error:
        tell(str(error))  # A damaged old game is no reason to refuse a new one.
        saved = None
    if saved and saved.path != saved_paths()[0]:
        saved = None  # The table has played another since, so it is left to `referee resume`.
    with open_table(args) as session:
        lobby = Lobby(session.stage, plan, saved.record.state.players if saved else ())
        session.run(lobby)
        if saved and lobby.plan.resume:
            games.resume(session, saved)
        elif lobby.finished:
            games.start(session, lobby.plan)
    return 0
