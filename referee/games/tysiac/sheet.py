"""The score sheet as CSV for a Polish Excel."""

import csv
import io
import unicodedata

from referee.events.tysiac import MELD_POINTS, Outcome
from referee.games.tysiac.state import State

OUTCOMES = {Outcome.MADE: "ugrane", Outcome.FAILED: "nieugrane", Outcome.BOMB: "bomba"}

_COLUMNS = ("karty", "meldunki", "zapis", "razem")
_MUSIK = ("Musik: asy", "Musik: meldunek", "Musik: punkty")


def sheet_csv(state: State) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and semicolons where the comma is the decimal mark."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\r\n")
    columns = (f"{_as_text(player)}: {column}" for player in state.players for column in _COLUMNS)
    # Last, and only where a dealer scores it, so that no other column ever moves.
    musik = _MUSIK if state.deal.dealer_scores_musik else ()
    writer.writerow(["Rozdanie", "Rozdaje", "Gra", "Stawka", "Wynik", *columns, *musik])
    for row in state.sheet:
        deal = row.deal
        cells = [row.number, _as_text(deal.dealer), _as_text(deal.bidder), deal.bid, OUTCOMES[row.outcome]]
        for player in state.players:
            cards = deal.points.get(player, "")
            cells += [cards, deal.meld_points(player), row.gains[player], row.totals[player]]
        if musik:
            cells += [
                deal.musik.aces,
                MELD_POINTS[deal.musik.meld] if deal.musik.meld else 0,
                deal.musik.points,
            ]
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that begins with a sign such as `=`, unless an apostrophe comes first."""
    return name if unicodedata.normalize("NFKC", name)[:1].isalnum() else f"'{name}"
