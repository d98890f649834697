"""A folder of recorded attempts with `truth.tsv`, which says what was said in each."""

import csv
import io
import wave
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from referee.errors import RefereeError
from referee.samples import RATE, Samples
from referee.storage.disk import is_full, write_whole


@dataclass(frozen=True)
class Label:
    """A row of the table. Scripts find the columns by name, so a later version may only add some."""

    kind: str
    letter: str
    words: str
    speakers: str
    theme: str
    condition: str


_COLUMNS = ["file", *(field.name for field in fields(Label))]


class Recordings:
    """Rows that it did not write, from earlier evenings or by hand, stay as they are."""

    def __init__(self, folder: Path) -> None:
        """Raises `RefereeError` unless the folder can be recorded into."""
        self.folder, self._table = folder, folder / "truth.tsv"
        self.change({})

    def change(self, files: Mapping[str, tuple[Label, Samples] | None]) -> None:
        """Adds or relabels these files, and removes those with None. A row never lacks its file."""
        try:
            columns, rows = self._read()
            for name, recording in files.items():
                if recording is None:
                    rows = [row for row in rows if row["file"] != name]
                    continue
                if not (self.folder / name).exists():
                    write_whole(self.folder / name, _wav(recording[1]))
                if not (row := next((row for row in rows if row["file"] == name), None)):
                    rows.append(row := {"file": name})
                row.update(asdict(recording[0]))
            text = io.StringIO()
            writer = csv.DictWriter(text, columns, delimiter="\t", lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
            write_whole(self._table, text.getvalue().encode())
            for name in (name for name, recording in files.items() if recording is None):
                (self.folder / name).unlink(missing_ok=True)
        except OSError as error:
            remedy = (
                "Na dysku zabrakło miejsca: zwolnij je."
                if is_full(error)
                else "Sprawdź uprawnienia, zamknij plik truth.tsv albo podaj po --record inny folder."
            )
            raise RefereeError(f"Nie mogę zapisać nagrań w „{self.folder}”. {remedy}") from None

    def _read(self) -> tuple[list[str], list[dict[str, str]]]:
        try:
            with self._table.open(encoding="utf-8-sig", newline="") as file:
                reader = csv.DictReader(file, delimiter="\t", restval="")
                columns, rows = list(reader.fieldnames or _COLUMNS), list(reader)
            if set(_COLUMNS) <= set(columns) and all(len(row) == len(columns) for row in rows):
                return columns, rows
        except FileNotFoundError:
            return _COLUMNS, []
        except (UnicodeError, csv.Error):
            pass
        raise RefereeError(
            f"Plik „{self._table}” nie jest spisem nagrań sędziego w UTF-8, więc go nie ruszam. "
            "Podaj po --record inny folder."
        )


def _wav(samples: Samples) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).round().astype("<i2").tobytes())
    return content.getvalue()
