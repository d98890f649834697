"""What can be said or done before a game."""

from referee.games.tysiac.rules import TYSIAC
from referee.host.inputs import Intent


class Seat(Intent, frozen=True):
    """The whole list."""

    players: tuple[str, ...]
    start: bool = False


class Introduce(Intent, frozen=True):
    name: str


class Unseat(Intent, frozen=True):
    name: str


class MoveUp(Intent, frozen=True):
    name: str


class ChooseGame(Intent, frozen=True):
    game: str
    classic: bool | None = None
    """Tysiąc's edition, if it was named."""


class ChooseNumber(Intent, frozen=True):
    number: int | None = None


class ChooseCards(Intent, frozen=True):
    real: bool


class Start(Intent, frozen=True): ...


COLOUR, CLASSIC = ChooseGame(TYSIAC.name, False), ChooseGame(TYSIAC.name, True)
