"""Decks and word lists with no header, in which every cell is an entry."""

import re
from itertools import islice

from referee.errors import RefereeError
from referee.storage.tables import Columns, Row, is_filled, plain_delimiter, records
from referee.storage.textfiles import MOST_ROWS, TextFile, too_many_rows

NUMBERING = re.compile(r"^(\d+[.)]( +|(?=[^\d ]))|[-*•–] +)")
_NUMBER_HEADING = re.compile(r'\W*(l\.? ?p|nr)\.?"? *[\t;,|]', re.IGNORECASE)
_NUMBER_AND_COMMA = re.compile(r"^ *\d+\.?, *(?=[^\d ]|$)")
_COLUMN_COMMA = re.compile(rf'{_NUMBER_AND_COMMA.pattern}|^,|, *$|,["A-ZĆŁÓŚŹŻ]|",\w')
_BARE_COMMA = re.compile(r'("[^"]*")|,(?! )')


def no_such_column(file: TextFile, line: int, heading: str) -> RefereeError:
    """In a table whose header is unknown, the headings and the other columns would pass for entries."""
    return file.error(line, f"to tabela bez kolumny „{heading}”. Dopisz ten nagłówek albo usuń inne kolumny.")


def _without_column_commas(lines: list[str]) -> list[str]:
    """Commas end columns where most lines have one that no sentence would."""
    marked = [bool(_COLUMN_COMMA.search(line)) for line in lines if is_filled(line)]
    if 2 * sum(marked) <= len(marked) or plain_delimiter(lines) != ";":
        return lines
    unnumbered = (_NUMBER_AND_COMMA.sub("", line.strip(", ")) for line in lines)
    return [_BARE_COMMA.sub(lambda found: found[1] or ";", line) for line in unnumbered]


def entries(file: TextFile, columns: Columns, column: str) -> list[Row]:
    """A row for each cell, except those that only number the lines."""
    for number, line in enumerate(file.lines[:50], 1):
        if is_filled(line) and _NUMBER_HEADING.match(line):
            raise no_such_column(file, number, columns[column][0])
    lines = _without_column_commas(file.lines)
    rows = (
        Row(file, line, dict.fromkeys(columns, "") | {column: cell})
        for line, cells in records(file, lines, 1, plain_delimiter(lines))
        for cell in cells
        if not re.fullmatch(r"sep=.?|\d*\.?", cell)
    )
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise too_many_rows(file.path)
    return kept
