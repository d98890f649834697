"""Results on standard output, and everything else on standard error."""

import json
import re
import sys
from collections.abc import Mapping

# C0 without the tab and the line feed, C1, and what turns text round or breaks its line.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spells out what a terminal would obey. The spelling is JSON's, so JSON keeps its value."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_text(result: str) -> None:
    print(printable(result), flush=True)


def print_json(record: Mapping[str, object]) -> None:
    print_text(json.dumps(record, ensure_ascii=False))


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
