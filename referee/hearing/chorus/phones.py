"""The states that the network names: silence, then the first and the second half of each phone."""

from referee.polish.sounds import PHONES, pronounce

SILENCE = 0
STATES = 1 + 2 * len(PHONES)


def states_of(phones: str) -> list[int]:
    """A foreign letter has none."""
    return [1 + 2 * PHONES.index(phone) + half for phone in phones if phone in PHONES for half in (0, 1)]


def is_sayable(word: str) -> bool:
    return bool(states_of(pronounce(word)))
