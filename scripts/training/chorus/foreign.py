"""The nearest Polish phones for the foreign training words, which bring most of the real voices."""

import subprocess
from functools import cache

from referee.polish.sounds import PHONES

# The Arabic set names its words in English. These pronunciations are model-labelled.
_ARABIC = {
    "zero": "syfr", "one": "łahed", "two": "ysnan", "three": "salasa", "four": "arbaa", "five": "hamsa",
    "six": "sytta", "seven": "sabaa", "eight": "samanja", "nine": "tysaa", "right": "jamin", "left": "jasar",
    "up": "ala", "down": "asfal", "forward": "amam", "backward": "half", "yes": "naam", "no": "la",
    "start": "ybda", "stop": "tałakkaf", "enable": "tafail", "disable": "tatil", "ok": "młafek",
    "cancel": "ylga", "open": "fath", "close": "yglak", "zoom in": "takbir", "zoom out": "tazgir",
    "previous": "assabek", "next": "attali", "send": "yrsal", "receive": "ystykbal", "move": "tahrik",
    "rotate": "tadłir", "record": "tazZil", "enter": "ythal", "digit": "rakam", "direction": "yttiZah",
    "options": "hijarat", "undo": "taraZo",
}  # fmt: skip
_PAIRS = {
    "tʃ": "C",
    "dʒ": "J",
    "ts": "c",
    "aɪ": "aj",
    "eɪ": "ej",
    "ɔɪ": "oj",
    "aʊ": "ał",
    "oʊ": "oł",
    "ɚ": "er",
}
_SIGNS = str.maketrans("wvɑæʌɐɛəɜøœɪɨᵻyɔɒʊʃʒθðβɣɡxçɲŋɹɾʁʝʎɫ", "łwaaaaeeeeeyyyuoouSZsdbgghhńNrrrjjl")


@cache
def pronounce_foreign(label: str) -> str:
    """The label is a language and a word, as in `es:ciudad`."""
    language, word = label.split(":")
    if language == "ar":
        return _ARABIC[word.replace("_", " ")]
    command = [
        "espeak-ng",
        "-q",
        "--ipa",
        "-v",
        {"en": "en-us", "es": "es-419"}.get(language, language),
        word,
    ]
    sounds = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    for pair, phones in _PAIRS.items():
        sounds = sounds.replace(pair, phones)
    return "".join(sign for sign in sounds.translate(_SIGNS) if sign in PHONES)
