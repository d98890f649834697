"""Results on standard output, and everything else on standard error."""

import json
import sys
from collections.abc import Mapping


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
