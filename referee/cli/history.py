"""`referee history`: the saved games, newest first."""

import argparse
from datetime import datetime

from referee.cli.games import GAMES
from referee.cli.output import print_json, tell
from referee.errors import RefereeError
from referee.events.common import scores_of
from referee.storage.journal import SavedGame, read_game, saved_paths
from referee.voice.wording import score_line

_TITLES = {"word": "Gra w słowa", "tysiac": "Tysiąc"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(args: argparse.Namespace) -> int:
    paths, status = saved_paths(), 0
    if not paths:
        tell("Nie ma jeszcze żadnej zapisanej gry.")
    for path in paths:
        try:
            _show(read_game(path, GAMES), args.json)
        except RefereeError as error:
            tell(str(error))
            status = 1
    return status


def _show(saved: SavedGame, as_json: bool) -> None:
    game, state = saved.record.game.name, saved.record.state
    played = datetime.fromtimestamp(saved.path.stat().st_mtime).astimezone()
    if as_json:
        when, scores = played.isoformat(timespec="seconds"), scores_of(state.standings)
        print_json({"game": game, "played": when, "finished": state.over, "scores": scores})
    else:
        title = _TITLES[game] + ("" if state.over else " (w toku)")
        print(f"{played:%d.%m.%Y %H:%M}  {title}: {score_line(state.standings)}")
