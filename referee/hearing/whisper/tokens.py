"""Text to Whisper's tokens and back."""

import re
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + number): byte for number, byte in enumerate(b for b in range(256) if b not in _PRINTABLE)
}
_PROMPT = ("<|startoftranscript|>", "<|pl|>", "<|transcribe|>", "<|notimestamps|>")
_WRITABLE = re.compile(r" ?[a-ząćęłńóśźż0-9]+|[.,!?-]|\.\.\.| ", re.IGNORECASE)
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

    def _special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(name)
        if token is None:
            raise KeyError(name)
        return int(token)

    def _encode(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _spelling(self, token: int) -> bytes:
        return b"" if token >= self.end else bytes(_BYTE_OF[c] for c in self._tokenizer.id_to_token(token))

    def writable(self) -> list[int]:
        """The end of text, and the tokens that Polish letters, digits and plain punctuation can make."""
        spellings = ((token, self._spelling(token)) for token in range(self.end))
        return [self.end] + [
            token
            for token, spelling in spellings
            if _WRITABLE.fullmatch(spelling.decode(errors="replace")) or spelling.lstrip(b" ") in _HALVES
        ]
