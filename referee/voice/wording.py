"""Pieces of sentences that every game uses."""

from collections.abc import Sequence

from referee.events.common import Standing
from referee.polish.inflection import counted
from referee.polish.text import listed


def line_up(sides: Sequence[Sequence[str]]) -> str:
    names = [listed(side) for side in sides]
    return " kontra ".join(names) if len(sides[0]) > 1 else listed(names)


def total(standing: Standing) -> str:
    verb = "ma" if len(standing.players) == 1 else "mają"
    return f"{listed(standing.players)} {verb} {_points(standing.points)}."


def totals(standings: Sequence[Standing]) -> str:
    """Best first, with equal totals told together so that a large table is not read out at length."""
    levels = sorted({standing.points for standing in standings}, reverse=True)
    if len(levels) == 1:
        return f"Wszyscy mają po {_each(levels[0])}." if levels[0] else "Nikt nie ma jeszcze punktów."
    sentences = []
    for points in levels:
        tied = [standing for standing in standings if standing.points == points]
        if len(tied) > 1 and all(len(standing.players) == 1 for standing in tied):
            sentences.append(f"{listed([standing.players[0] for standing in tied])} mają po {_each(points)}.")
        else:
            sentences += [total(standing) for standing in tied]
    return " ".join(sentences)


def _each(points: int) -> str:
    return "jednym punkcie" if points == 1 else _points(points)


def _points(points: int) -> str:
    return counted(points, "punkt").replace("-", "minus ")


def score_line(standings: Sequence[Standing]) -> str:
    """For a screen, not for speech."""
    return " | ".join(f"{listed(standing.players)} {standing.points}" for standing in standings)


def sentence(text: str, end: str = ".") -> str:
    return text if text.endswith((".", "!", "?", "…")) else text + end
