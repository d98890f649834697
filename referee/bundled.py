"""Where the shipped data lies: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "dictionaries").is_dir() else _PACKAGE.parent

DICTIONARIES = _ROOT / "dictionaries"
MODELS = _ROOT / "models"
