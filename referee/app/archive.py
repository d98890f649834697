"""Every saved game in brief, for the lobby and the standings. A journal is read again only if it changes."""

from datetime import datetime
from pathlib import Path

from referee.app.games import GAMES, RULES
from referee.app.stage import Warn
from referee.errors import RefereeError
from referee.host.past import PastGame
from referee.storage import journal


class Archive:
    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._read: dict[tuple[Path, int], PastGame | None] = {}

    def games(self) -> tuple[PastGame, ...]:
        """The most recently played first. What cannot be read is no reason to refuse a new game."""
        try:
            games = [self._game(path) for path in journal.saved_paths()]
        except (RefereeError, OSError) as error:
            self._warn(str(error))
            return ()
        return tuple(filter(None, games))

    def _game(self, path: Path) -> PastGame | None:
        stat = path.stat()
        if (key := (path, stat.st_size)) not in self._read:
            try:
                record = journal.read_game(path, RULES).record
            except RefereeError as error:
                self._warn(f"{error} Na razie go pomijam.")
                self._read[key] = None
            else:
                name, state = record.game.name, record.state
                played = datetime.fromtimestamp(stat.st_mtime).astimezone()
                self._read[key] = PastGame(
                    path.stem, name, GAMES[name].title, played, state.players, state.standings, state.over
                )
        return self._read[key]
