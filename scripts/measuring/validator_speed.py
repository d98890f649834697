"""Times the validator's loading and its checks, in CPU time. Part of the benchmark; needs no model."""

import argparse
import statistics
import subprocess
import sys
import time

from referee.polish.validator import Validator

_LOAD = """
import time
started = time.process_time()
from referee.polish.validator import Validator
Validator().load()
print(time.process_time() - started)
"""
_LOADS = 5
# Each is a word and its clue. What no table has costs most, as it is respelt and taken apart.
CHECKS = {
    "dictionary words": "tankowiec/ciężki rower/kółka bałwan/zima wielbłąd/pustynia kapusta/bigos",
    "today's words": "szakszuce/jajka Minecrafcie/creeper fochem/obrażony emotek/buźka Reksiem/Bolek",
    "unknown words": "śmieszkolot/Nudnogród kanapkożerca/przekąskowicz nieprzekonywalczyk/chichotek",
    "misspellings": "ksiazka/czytac rzułw/skorópa pszetszeń/gwiazdy samohcód/kola zazolcoscia/gesla",
    "gibberish": f"ąd-ókow-bżsk/qwerty {'rzóchąsz' * 3}/{'dzwsgb' * 4} {'zacosnel' * 7}/{'nie' * 20}",
}
_USED = ("Londyn", "rzeka", "koty", "pisać", "Netflix", "śmieszkolotek")


def _milliseconds(validator: Validator, word: str, clue: str) -> float:
    started = time.process_time()
    # On the wrong letter, the words that sound the same are tried too.
    validator.check(letter="y", word=word, clue=clue, used=_USED)
    return 1000 * (time.process_time() - started)


def validator_figures() -> dict[str, str]:
    """Each case is timed once, as a second check would find its answers cached."""
    loads = [float(subprocess.check_output([sys.executable, "-c", _LOAD])) for _ in range(_LOADS)]
    figures = {"The validator imported and loaded": f"{statistics.median(loads):.2f} s"}
    validator = Validator()
    validator.load()
    for kind, pairs in CHECKS.items():
        times = [_milliseconds(validator, *pair.split("/")) for pair in pairs.split()]
        figures[f"A check of {kind}"] = f"{statistics.median(times):.1f} ms (the slowest {max(times):.1f} ms)"
    return figures


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, figure in validator_figures().items():
        print(f"{name:44}{figure}")


if __name__ == "__main__":
    main()
