"""Text to Parakeet's tokens and back, as far as Polish needs them."""

import re
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer

_WRITABLE = re.compile(r"▁?[a-ząćęłńóśźż]*|[.,!?]", re.IGNORECASE)


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def encode(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def spelling(self, token: int) -> str:
        return str(self._tokenizer.id_to_token(token)).replace("▁", " ")

    def worth_scoring(self, words: Iterable[str]) -> list[int]:
        """Punctuation, single letters and the tokens of these words. Leaving out the rest keeps it Polish."""
        ways = (way for word in words for way in (word.lower(), word.capitalize()))
        used = {token for way in ways for token in self.encode(way)}
        return sorted(
            token
            for name, token in self._tokenizer.get_vocab().items()
            if _WRITABLE.fullmatch(name) and (token in used or len(name.lstrip("▁")) <= 1)
        )
