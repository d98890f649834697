"""Reads and writes the word tables in `dictionaries/`."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from referee.bundled import DICTIONARIES


def table_lines(name: str) -> list[str]:
    """The lines of a shipped table, without comments and blank lines."""
    data = (DICTIONARIES / name).read_bytes()
    text = (gzip.decompress(data) if name.endswith(".gz") else data).decode("utf-8")
    return [line for line in text.splitlines() if line and line[0] != "#"]


def table_words(name: str) -> list[str]:
    return " ".join(table_lines(name)).split()


def write_table(path: Path, header: str, lines: Iterable[str]) -> None:
    """The same lines always give the same bytes."""
    text = "".join(f"# {line}\n" for line in header.splitlines()) + "".join(f"{line}\n" for line in lines)
    path.write_bytes(gzip.compress(text.encode("utf-8"), mtime=0))
