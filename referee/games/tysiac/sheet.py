"""The score sheet as CSV for a Polish Excel."""

import csv
import io
import unicodedata

from referee.events.tysiac import Outcome
from referee.games.tysiac.state import State

OUTCOMES = {Outcome.MADE: "ugrane", Outcome.FAILED: "nieugrane", Outcome.BOMB: "bomba"}

_COLUMNS = ("karty", "meldunki", "zapis", "razem")


def sheet_csv(state: State) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and semicolons where the comma is the decimal mark."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\r\n")
    columns = (f"{_as_text(player)}: {column}" for player in state.players for column in _COLUMNS)
    writer.writerow(["Rozdanie", "Rozdaje", "Gra", "Stawka", "Wynik", *columns])
    for row in state.sheet:
        deal = row.deal
        cells = [row.number, _as_text(deal.dealer), _as_text(deal.bidder), deal.bid, OUTCOMES[row.outcome]]
        for player in state.players:
            cards = deal.points.get(player, "")
            cells += [cards, deal.meld_points(player), row.gains[player], row.totals[player]]
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that begins with a sign such as `=`, unless an apostrophe comes first."""
    return name if unicodedata.normalize("NFKC", name)[:1].isalnum() else f"'{name}"
