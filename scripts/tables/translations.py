"""Builds dictionaries/translations.txt.gz from FreeDict's WikDict dictionaries.

Install Debian's dict-freedict-X-Y for each pair in DIRECT and BRIDGES, and give the folder with their
.index and .dict.dz files. FreeDict's other dictionaries are under the GPL, and are not used.
"""

import argparse
import gzip
import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from referee.bundled import DICTIONARIES
from referee.polish.morphology import readings
from referee.polish.tables import table_lines, write_table

HEADER = """A Polish base form, then its translations into English, German, French, Spanish, Italian and
Russian, likeliest first. A leading ? marks one that was reached only by way of other languages.
Built by scripts/tables/translations.py from FreeDict and WikDict; CC BY-SA 3.0. See NOTICE."""
LANGUAGES = ("eng", "deu", "fra", "spa", "ita", "rus")
DIRECT = [("pol", language) for language in LANGUAGES] + [("deu", "pol"), ("fra", "pol"), ("ita", "pol")]
BRIDGES = [
    ("deu", "fra"), ("deu", "rus"), ("deu", "spa"), ("fra", "deu"), ("fra", "ita"), ("fra", "rus"),
    ("fra", "spa"), ("ita", "rus"), ("ita", "spa"),
]  # fmt: skip
BASE64 = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}+/"
PARTICLES = re.compile(
    r"^(?:to|the|a|sich|se|s'|s’|der|die|das|le|la|el|il)(?: |(?<=['’]))| (?:się|sich|oneself)$"
)

Links = defaultdict[str, Counter[str]]


def number(digits: str) -> int:
    return sum(BASE64.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))


def single_word(text: str) -> str | None:
    text = re.sub(r"\(.*?\)|\[\[|\]\]|\d\.$", "", unicodedata.normalize("NFC", text))
    # What composition leaves of combining accents is Russian stress marks.
    text = PARTICLES.sub("", re.sub("[\u0300\u0301]", "", text).strip(" !?¡¿.")).lower()
    return text if re.fullmatch(r"[^\W\d]+(?:[-'][^\W\d]+)*", text) and len(text) > 1 else None


def entries(folder: Path, source: str, target: str) -> Iterator[tuple[str, list[str]]]:
    """Each single-word headword with its single-word translations, in the order of its senses."""
    data = gzip.decompress((folder / f"freedict-{source}-{target}.dict.dz").read_bytes())
    for line in (folder / f"freedict-{source}-{target}.index").read_text(encoding="utf-8").splitlines():
        _, start, length = line.split("\t")
        first, *rest = data[number(start) : number(start) + number(length)].decode().splitlines()
        if head := single_word(re.split(" [/<]", first)[0]):
            senses = [text[3:] for text in rest if re.match(r"\d+\. ", text)] or rest[:1]
            words = (single_word(word) for sense in senses for word in sense.split(","))
            yield head, list(dict.fromkeys(filter(None, words)))


def read_links(folder: Path) -> defaultdict[tuple[str, str], Links]:
    """Both directions of every dictionary. An earlier translation weighs more."""
    links: defaultdict[tuple[str, str], Links] = defaultdict(lambda: defaultdict(Counter))
    for source, target in DIRECT + BRIDGES:
        for head, words in entries(folder, source, target):
            for place, word in enumerate(words):
                links[source, target][head][word] += 120 // (place + 1)
                links[target, source][word][head] += 60 // (place + 1)
    for head, *columns in map(str.split, table_lines("translations_added.txt")):
        for target, added in zip(LANGUAGES, columns, strict=False):
            links["pol", target][head].update({word: 120 for word in added.split(",") if word != "-"})
    return links


def bridged(word: str, target: str, links: defaultdict[tuple[str, str], Links]) -> list[str]:
    """Translations of the word's translations, when two languages agree or no dictionary has any."""
    votes: Counter[str] = Counter()
    for middle in LANGUAGES:
        steps = [step for step, _ in links["pol", middle].get(word, Counter()).most_common(2)]
        reached = (links[middle, target].get(step, Counter()).most_common(3) for step in steps)
        votes.update(list(dict.fromkeys(found for ranked in reached for found, _ in ranked)))
    enough = 2 if links["pol", target].get(word) else 1
    return [found for found, count in votes.most_common(3) if count >= enough]


def main() -> None:
    import wordfreq

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder `dictd` of Debian's packages")
    links = read_links(parser.parse_args().folder)
    codes = dict(zip(LANGUAGES, ("en", "de", "fr", "es", "it", "ru"), strict=True))
    shares = {language: wordfreq.get_frequency_dict(code) for language, code in codes.items()}
    lines = []
    for word in sorted({word for language in LANGUAGES for word in links["pol", language]}):
        if not readings(word):
            continue
        columns = []
        for language in LANGUAGES:
            weights = links["pol", language].get(word, Counter())
            # Dictionaries often list senses alphabetically; a player knows the common word.
            direct = sorted(weights, key=lambda w: -weights[w] * (shares[language].get(w, 0) + 1e-8) ** 0.3)
            guesses = [f"?{other}" for other in bridged(word, language, links) if other not in weights]
            columns.append(" ".join(direct + guesses))
        lines.append("\t".join([word, *columns]))
    write_table(DICTIONARIES / "translations.txt.gz", HEADER, lines)
    print(f"{len(lines)} words")


if __name__ == "__main__":
    main()
