"""The user's folders. An environment variable moves each of them."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Downloaded models and what is built from them."""
    return Path(os.environ.get("REFEREE_DATA") or platformdirs.user_data_dir("referee", appauthor=False))


def state_folder() -> Path:
    """Saved games and whatever else the table has told the referee."""
    return Path(os.environ.get("REFEREE_STATE") or platformdirs.user_state_dir("referee", appauthor=False))


def user_path(text: str) -> Path:
    """With `~` for a home folder, unless there is no such user."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def flat(name: str) -> str:
    """A model's name as the name of one folder."""
    return name.replace("/", "--")
