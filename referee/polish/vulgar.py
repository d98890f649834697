"""Words that the referee would rather not say aloud."""

import re

from referee.polish.lexemes import lemmas
from referee.polish.morphology import readings
from referee.polish.text import words_in

_PREFIX = "(?:do|na|nad|o|ob|od|po|pod|prze|przy|roz|s|u|w|wy|z|za|nie)*"
# Swearing is inventive, so its roots count even in words that no dictionary has.
_ROOTS = re.compile(
    f"kurw(?!imetr|atur)|kurew|pierd[oa]l|pizd|piźd|skurwy|^{_PREFIX}(?:c?huj|jeb)|^(?:mother)?fuck"
    "|^(?:shit|bitch|cunt|asshole|scheiße|scheisse|merde|putain|mierda|puta|cazzo|bladź|blyat)$"
    "|^(?:хуй|хуе|бляд|пизд|еба|ёб)"
)


def _is_vulgar(word: str) -> bool:
    if _ROOTS.search(word):
        return True
    meant = [r for r in readings(word) if r.lemma.lower() in lemmas(word).likely and not r.is_surname]
    return (
        bool(meant)
        and all(r.is_vulgar or r.is_obscure or r.is_name for r in meant)
        and any(r.is_vulgar for r in meant)
    )


def is_vulgar(text: str) -> bool:
    """Whether a word in the text is vulgar. One with an innocent everyday meaning is not."""
    return any(_is_vulgar(word.lower()) for word in words_in(text))
