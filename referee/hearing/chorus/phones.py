"""The states that the network names: silence, then the first and the second half of each phone."""

from referee.polish.sounds import PHONES, pronounce

SILENCE = 0
STATES = 1 + 2 * len(PHONES)
_HALVES = {phone: (1 + 2 * place, 2 + 2 * place) for place, phone in enumerate(PHONES)}


def states_of(phones: str) -> list[int]:
    """A foreign letter has none."""
    return [state for phone in phones for state in _HALVES.get(phone, ())]


def chain_of(text: str) -> list[int]:
    """With silence before and after each word."""
    return [SILENCE, *(state for word in text.split() for state in (*states_of(pronounce(word)), SILENCE))]


def is_sayable(word: str) -> bool:
    return bool(states_of(pronounce(word)))
