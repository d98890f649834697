"""Text to Whisper's tokens and back."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from referee.polish.text import capital

_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + number): byte for number, byte in enumerate(b for b in range(256) if b not in _PRINTABLE)
}
_PROMPT = ("<|startoftranscript|>", "<|pl|>", "<|transcribe|>", "<|notimestamps|>")
_COMMONEST = 2000
"""Tokens are numbered by how common they are."""
_WRITABLE = re.compile(r" ?[a-ząćęłńóśźż]+|[.,!?-]|\.\.\.| ", re.IGNORECASE)
# Some capitals have no token of their own, and are written a byte at a time.
_HALVES = {half for letter in "ĄĆĘŁŃÓŚŹŻ" for half in (letter.encode()[:1], letter.encode()[1:])}


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.end = self._special("<|endoftext|>")
        self.prompt = tuple(self._special(name) for name in _PROMPT)
        self.languages = range(self.prompt[0] + 1, self._special("<|translate|>"))
        # Checkpoints differ on this token's name, but not on its place.
        self.no_speech = self.prompt[-1] - 1
        self.encode = lru_cache(maxsize=20_000)(self._encode)
        self.spelling = lru_cache(maxsize=None)(self._spelling)

    @cached_property
    def numbers(self) -> dict[int, int]:
        """From each token that is a number in digits to that number."""
        written = {number: self._encode(f" {number}") for number in range(1000)}
        return {tokens[0]: number for number, tokens in written.items() if len(tokens) == 1}

    def opening(self, text: str) -> tuple[int, ...]:
        """The tokens of a sentence that begins with this text."""
        return self.encode(f" {capital(text)}") if text else ()

    def _special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(name)
        if token is None:
            raise KeyError(name)
        return int(token)

    def _encode(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _spelling(self, token: int) -> bytes:
        name = self._tokenizer.id_to_token(token) if token < self.end else None
        return bytes(_BYTE_OF[char] for char in name or "")

    def worth_scoring(self, words: Iterable[str]) -> list[int]:
        """The end of text, punctuation, the tokens of these words, and enough others to spell anything.

        There are no digits, as numbers are wanted in words: `4` may be `cztery`, `czwarty` or `czwarta`.
        """
        ways = [f" {way}" for word in words for way in (word.lower(), word.capitalize())]
        used: set[int] = set()
        for start in range(0, len(ways), 5000):
            for encoding in self._tokenizer.encode_batch(
                ways[start : start + 5000], add_special_tokens=False
            ):
                used.update(encoding.ids)

        def is_worth(token: int) -> bool:
            spelling = self._spelling(token)
            text = spelling.decode(errors="replace")
            is_handy = token in used or token < _COMMONEST or len(text.strip()) <= 1 or not text.isascii()
            return spelling.lstrip(b" ") in _HALVES or (is_handy and _WRITABLE.fullmatch(text) is not None)

        return [self.end, *filter(is_worth, range(self.end))]
