"""Holds the code to the import table in docs/architecture.md."""

import ast
from pathlib import Path

import referee

PACKAGE = Path(referee.__file__).parent
ANYONE = {"bundled", "errors", "libraries", "samples"}
MAY_IMPORT = {
    "events": set(),
    "games": {"events"},
    "polish": set(),
    "sound": set(),
    "hearing": {"polish"},
    "host": {"events", "games", "hearing", "polish"},
    "listening": {"events", "games", "hearing", "host", "polish", "sound"},
    "voice": {"events", "polish", "sound"},
    "page": {"events", "games", "host", "polish", "voice"},
    "phones": {"events", "games", "host", "page", "polish", "voice"},
    "storage": {"games"},
    "provision": {"hearing", "sound", "storage", "voice"},
    "demo": {"app", "events", "games", "hearing", "listening", "polish", "sound", "voice"},
}
MAY_IMPORT["app"] = {*MAY_IMPORT} - {"demo"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_the_table_covers_every_package():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == {*MAY_IMPORT, "cli"}


def test_each_package_imports_only_what_it_may():
    forbidden = [
        (str(path.relative_to(PACKAGE)), name)
        for package, allowed in MAY_IMPORT.items()
        for path in (PACKAGE / package).rglob("*.py")
        for name in imports(path)
        if name.startswith("referee.") and name.split(".")[1] not in {package, *allowed, *ANYONE}
    ]
    assert forbidden == []


def test_the_rules_use_no_clock_file_or_library():
    pure = {"referee", "collections", "dataclasses", "enum", "functools", "itertools", "random", "typing"}
    pure |= {"copy", "csv", "io", "unicodedata"}  # The score sheet is built as text, in memory.
    used = {name.split(".")[0] for path in (PACKAGE / "games").rglob("*.py") for name in imports(path)}
    assert used <= pure


def test_players_never_need_pytorch():
    used = {name.split(".")[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    assert not used & {"torch", "transformers", "scripts"}
