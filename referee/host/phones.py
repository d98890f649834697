"""What the table decides about its phones. It is no part of any game, so the host only passes it on."""

from functools import partial

from referee.host.grammar import Patterns
from referee.host.inputs import Happening, Harmless, Intent


class UsePhones(Harmless, frozen=True):
    on: bool


class TrustPhones(Happening, frozen=True):
    """Whether a phone may also undo, correct, pause and end the game."""

    on: bool


class DropPhone(Happening, frozen=True):
    player: str


class OfferAddress(Happening, frozen=True):
    address: str


PhoneChoice = UsePhones | TrustPhones | DropPhone | OfferAddress

COMMANDS: Patterns[Intent] = {
    partial(UsePhones, on=True): ("włącz telefony", "~(gramy|podłącz|użyj) (telefony|komórki)", "~pokaż kod"),
    partial(UsePhones, on=False): ("wyłącz telefony", "~(bez|odłącz) (telefonów|komórek)"),
}
