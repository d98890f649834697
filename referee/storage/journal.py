"""Saved games: a file for each, with the set-up on its first line and a change on every later one."""

import codecs
import os
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from filelock import FileLock, Timeout

from referee.errors import RefereeError
from referee.games.game import Game
from referee.games.record import Record, Step, shared_length
from referee.storage.disk import why_unwritten, write_whole
from referee.storage.folders import state_folder

FORMAT = "referee-journal"
VERSION = 3
_MACOS_COMPANION = "._"
"""macOS puts such a file beside each one that it copies to another system's disk."""

Games = Mapping[str, Game[Any, Any]]


@dataclass(frozen=True)
class SavedGame:
    path: Path
    record: Record[Any, Any]
    whole: bytes
    """The lines that `record` was read from."""
    torn: bytes = b""
    """A last line that was cut short. Its move was never announced, so it is left out."""
    questions: tuple[Any, ...] = ()
    """Those that were open, the top one last, as JSON. The game's host knows their fields."""

    @property
    def id(self) -> str:
        return self.path.stem


def games_folder() -> Path:
    return state_folder() / "games"


def read_game(path: Path, games: Games) -> SavedGame:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise RefereeError(f"Nie mogę otworzyć zapisu gry {path}. Sprawdź uprawnienia do pliku.") from error
    whole, torn = _split_off_torn(content)
    lines, number, questions = whole.split(b"\n"), 1, tuple[Any, ...]()
    try:
        record = _start(_parse(lines[0]), games, path)
        for number in range(2, len(lines) + 1):
            if lines[number - 1].strip():
                change = _parse(lines[number - 1])
                record, questions = _apply(change, record), tuple(change.get("open", ()))
    except _NewerJournalError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError, RefereeError) as error:
        remedy = "Usuń ten wiersz i następne albo przenieś" if number > 1 else "Przenieś"
        raise RefereeError(
            f"Zapis gry {path} jest uszkodzony w wierszu {number}. {remedy} plik do innego folderu."
        ) from error
    return SavedGame(path, record, whole, torn, questions)


def saved_paths() -> list[Path]:
    """The most recently played game first."""
    return [path for path in _listing() if not path.name.startswith(_MACOS_COMPANION)]


def _listing() -> list[Path]:
    folder = games_folder()
    try:
        # Not `glob`, which takes a folder that it cannot read for an empty one.
        paths = [path for path in folder.iterdir() if path.suffix == ".jsonl" and path.is_file()]
        return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise RefereeError(f"Nie mogę otworzyć folderu z grami {folder}. Sprawdź uprawnienia.") from error


def saved_games(games: Games, warn: Callable[[str], None]) -> Iterator[SavedGame]:
    """The most recently played first. A file that cannot be read is named, and left as it is."""
    for path in _listing():
        if path.name.startswith(_MACOS_COMPANION):
            warn(f"Pomijam {path}: to plik pomocniczy systemu macOS, a nie zapis gry. Możesz go usunąć.")
            continue
        try:
            yield read_game(path, games)
        except RefereeError as error:
            warn(f"{error} Na razie go pomijam.")


def last_unfinished(games: Games, warn: Callable[[str], None]) -> SavedGame | None:
    return next((game for game in saved_games(games, warn) if not game.record.state.over), None)


def unfinished_game(id_: str, games: Games) -> SavedGame:
    path = next((path for path in saved_paths() if path.stem == id_), None)
    if path is None:
        raise RefereeError(f"Nie ma zapisanej gry „{id_[:60]}”. Zapisane gry wypisuje „referee history”.")
    saved = read_game(path, games)
    if saved.record.state.over:
        raise RefereeError(f"Gra „{id_}” jest już skończona. Nową zaczyna polecenie „referee”.")
    return saved


def create(game: Game[Any, Any], setup: object) -> SavedGame:
    record = Record.start(game, setup)
    path = games_folder() / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.jsonl"
    header = _line({"format": FORMAT, "version": VERSION, "game": game.name, "setup": setup})
    with _writing(path):
        write_whole(path, header)
    return SavedGame(path, record, header)


class Journal:
    def __init__(self, file: BinaryIO, saved: SavedGame) -> None:
        self._file, self._path = file, saved.path
        self.record = saved.record
        """As it is on disk."""
        self._questions: Sequence[object] = saved.questions

    def write(self, record: Record[Any, Any], questions: Sequence[object] = ()) -> None:
        """One line for all that has changed, if anything has. It is on disk when this returns."""
        before = self.record
        same_game = record is before or (record.steps is before.steps and record.moves == before.moves)
        if same_game and questions == self._questions:
            return
        names = {kind: name for name, kind in record.game.moves.items()}
        kept = shared_length(before.moves, record.moves)
        change = {
            "undo": len(before.moves) - kept,
            "moves": [
                {"move": names[type(move)], **msgspec.to_builtins(move)} for move in record.moves[kept:]
            ],
            "back": max(0, len(before.steps) - len(record.steps)),
        }
        with _writing(self._path):
            _append(self._file, _line(change | {"open": questions} if questions else change))
        self.record, self._questions = record, questions


@contextmanager
def carry_on(saved: SavedGame) -> Iterator[Journal]:
    with _locked(saved.path):
        with _writing(saved.path):
            file = saved.path.open("r+b", buffering=0)
        with file:
            with _writing(saved.path):
                _mend(file, saved)
            yield Journal(file, saved)


def _mend(file: BinaryIO, saved: SavedGame) -> None:
    """Makes the file end in a whole line."""
    if file.read() != saved.whole + saved.torn:
        raise RefereeError("Zapis tej gry właśnie zmienił się w innym oknie. Uruchom sędziego jeszcze raz.")
    if saved.torn:
        file.truncate(len(saved.whole))
    elif not saved.whole.endswith(b"\n"):
        _append(file, b"\n")


def _split_off_torn(content: bytes) -> tuple[bytes, bytes]:
    """A last line that lacks only its end, as an editor may leave it, is whole."""
    end = content.rfind(b"\n") + 1
    with suppress(ValueError, RecursionError, msgspec.DecodeError):
        _parse(content[end:])
        return content, b""
    return content[:end], content[end:]


def _parse(line: bytes) -> Any:
    return msgspec.json.decode(line.removeprefix(codecs.BOM_UTF8))


class _NewerJournalError(RefereeError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Zapis gry {path} pochodzi z nowszej wersji sędziego. Zaktualizuj program.")


def _start(header: dict[str, Any], games: Games, path: Path) -> Record[Any, Any]:
    if header["format"] != FORMAT:
        raise ValueError("not a journal")
    if header["version"] > VERSION or header["game"] not in games:
        raise _NewerJournalError(path)
    game = games[header["game"]]
    return Record.start(game, msgspec.convert(header["setup"], game.setup))


def _apply(change: dict[str, Any], record: Record[Any, Any]) -> Record[Any, Any]:
    if not 0 <= change["undo"] <= len(record.moves):
        raise ValueError("undoes moves that were never made")
    moves = [msgspec.convert(move, record.game.moves[move["move"]]) for move in change["moves"]]
    kept = len(record.moves) - change["undo"]
    changed, _ = record.rewrite(kept, moves)
    if change.get("back"):
        if change["back"] < 0 or (undone := record.undo(change["back"])).moves != changed.moves:
            raise ValueError("is not what so many steps of undo give")
        return undone
    if "back" in change or not change["undo"]:
        return changed.as_step_after(record)
    # Version 1 does not tell an undo from a correction, so each attempt becomes a step, with its corrections.
    return replace(
        changed, steps=tuple(Step(at) for at in range(len(changed.moves)) if changed.states[at].settled)
    )


def _line(content: object) -> bytes:
    return msgspec.json.encode(content) + b"\n"


def _append(file: BinaryIO, line: bytes) -> None:
    end = file.seek(0, os.SEEK_END)
    try:
        written = 0
        while written < len(line):
            written += file.write(line[written:])
        os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            file.truncate(end)
        raise


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(path.with_suffix(".lock"))
    with _writing(path):
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise RefereeError("Tę grę prowadzi już sędzia w innym oknie. Najpierw go zamknij.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RefereeError(f"Nie mogę zapisać gry, bo {why_unwritten(error, path.parent)}") from error
