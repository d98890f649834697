"""Words that the dictionary lacks and this table accepts."""


class OwnWords:
    """Kept for one run. A subclass can keep them for longer."""

    def __init__(self, words: tuple[str, ...] = ()) -> None:
        self.words = words

    def remember(self, word: str) -> None:
        self.words = (*self.words, word)

    def forget(self, word: str) -> None:
        self.words = tuple(other for other in self.words if other.lower() != word.lower())
