"""What can be said or done in Tysiąc."""

from typing import Literal

from referee.host.inputs import Harmless, Inquiry, Intent
from referee.host.tysiac.calls import Calls


class MakeCalls(Intent, frozen=True):
    calls: Calls
    by_ear: bool = False
    """Whoever speaks may be out of turn, while a typist follows the order of play."""


class Inquire(Inquiry, frozen=True):
    about: Literal["turn", "trump", "contract", "dealer", "lacking", "cards", "worths", "deal"]
    players: tuple[str, ...] = ()


class OpenDispute(Harmless, frozen=True):
    calls: Calls | None = ()
    """None if words followed that were not understood."""


class OpenCorrection(Intent, frozen=True):
    deal: int | None = None
    """None for the last."""
    calls: Calls | None = ()


class SaveCorrection(Intent, frozen=True):
    calls: Calls = ()
    """Last changes, which are saved with the rest or not at all."""
