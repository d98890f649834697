"""Programs that measure the figures in docs/figures.md."""

import referee  # noqa: F401  Before NumPy, whose threads it sets as they are in a game.
