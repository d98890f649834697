"""The states that the network names: silence, then the first and the second half of each phone."""

from referee.polish.sounds import PHONES, pronounce

SILENCE = 0
STATES = 1 + 2 * len(PHONES)
_HALVES = {phone: (1 + 2 * place, 2 + 2 * place) for place, phone in enumerate(PHONES)}
_STATES_OF: dict[str, tuple[int, ...]] = {**_HALVES, " ": (SILENCE,)}


def states_of(phones: str) -> list[int]:
    """A foreign letter has none, and between words there may be a pause."""
    return [state for phone in phones for state in _STATES_OF.get(phone, ())]


def is_sayable(word: str) -> bool:
    return any(phone in PHONES for phone in pronounce(word))
