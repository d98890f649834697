"""`referee history`: the saved games, newest first."""

import argparse
from datetime import datetime

from referee.app.games import GAMES, RULES
from referee.cli.output import print_json, print_text, tell
from referee.events.common import scores_of
from referee.storage.journal import SavedGame, saved_games, saved_paths
from referee.voice.wording import score_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(args: argparse.Namespace) -> int:
    unlisted = set(saved_paths())
    if not unlisted:
        tell("Nie ma jeszcze żadnej zapisanej gry.")
    for saved in saved_games(RULES, tell):
        _show(saved, args.json)
        unlisted.discard(saved.path)
    return 1 if unlisted else 0


def _show(saved: SavedGame, as_json: bool) -> None:
    game, state = saved.record.game.name, saved.record.state
    played = datetime.fromtimestamp(saved.path.stat().st_mtime).astimezone()
    if as_json:
        when, scores = played.isoformat(timespec="seconds"), scores_of(state.standings)
        print_json({"id": saved.id, "game": game, "played": when, "finished": state.over, "scores": scores})
    else:
        title = GAMES[game].title + ("" if state.over else " (w toku)")
        print_text(f"{played:%d.%m.%Y %H:%M}  {title}: {score_line(state.standings)}  [{saved.id}]")
