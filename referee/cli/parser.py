"""argparse in Polish. It ships with no translations."""

import argparse
import re
from typing import NoReturn

from referee.cli.output import printable

_ERRORS = {
    r"the following arguments are required: (.*)": r"brakuje: \1",
    r"unrecognized arguments: (.*)": r"nie rozumiem: \1",
    r"argument (\S+): expected .*": r"po \1 brakuje wartości",
    r"argument (\S+): invalid choice: (.*) \(choose from (.*)\)": r"\1 nie może być \2; do wyboru: \3",
    r"argument (\S+): invalid \w+ value: (.*)": r"\1 wymaga liczby, a nie \2",
    r"argument (\S+): not allowed with argument (\S+)": r"\1 nie łączy się z \2",
    r"argument (\S+): ignored explicit argument .*": r"\1 nie przyjmuje wartości",
}
_TEXTS = ("players", "theme", "themes", "letters")
_HEADINGS = {"usage:": "użycie:", "options:": "opcje:", "positional arguments:": "argumenty:"}


class PolishParser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
            # An abbreviation that works today would break when a flag is added.
            allow_abbrev=False,
        )
        self.add_argument("-h", "--help", action="help", help="ta pomoc")

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        args = self.parse_args(arguments)
        for name in _TEXTS:
            if re.search("[\udc80-\udcff]", getattr(args, name, None) or ""):
                self.error(f"tekst po --{name} nie jest w UTF-8; ustaw to kodowanie w terminalu")
        return args

    def format_help(self) -> str:
        return re.sub("|".join(_HEADINGS), lambda heading: _HEADINGS[heading[0]], super().format_help())

    def error(self, message: str) -> NoReturn:
        for english, polish in _ERRORS.items():
            message = re.sub(english, polish, message)
        self.exit(2, f"{self.prog}: {printable(message)}. Pomoc: {self.prog} --help\n")
