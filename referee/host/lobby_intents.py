"""What can be said or done before a game, and to get back there."""

from referee.games.tysiac.rules import TYSIAC
from referee.host.inputs import Happening, Inquiry, Intent, Loose

# Who plays.


class Seat(Intent, frozen=True):
    """The whole list."""

    players: tuple[str, ...]
    start: bool = False


class Introduce(Intent, frozen=True):
    name: str


class Propose(Intent, frozen=True):
    """Words that may be names, or a remark. The table is asked."""

    names: tuple[str, ...]


class Unseat(Intent, frozen=True):
    name: str


class Rename(Intent, frozen=True):
    name: str
    to: str


class MoveUp(Intent, frozen=True):
    name: str


class SeatTogether(Intent, frozen=True):
    players: tuple[str, ...]


class Shuffle(Loose, frozen=True): ...


class SeatLastTable(Intent, frozen=True): ...


class TellPlayers(Inquiry, frozen=True): ...


# What they play.


class ChooseGame(Loose, frozen=True):
    game: str
    classic: bool | None = None
    """Tysiąc's edition, if it was named."""


class ChooseNumber(Loose, frozen=True):
    number: int | None = None


class ChooseCards(Loose, frozen=True):
    real: bool


class ChooseLength(Loose, frozen=True):
    short: bool


class ListGames(Inquiry, frozen=True): ...


class Start(Loose, frozen=True):
    name: str = ""
    """One that was left in the page's field, and is seated first."""


COLOUR, CLASSIC = ChooseGame(TYSIAC.name, False), ChooseGame(TYSIAC.name, True)

# The evening.


class Practise(Loose, frozen=True): ...


class Practised(Happening, frozen=True):
    report: str


class ListUnfinished(Inquiry, frozen=True): ...


class CarryOn(Loose, frozen=True):
    """An unfinished game: by its id, by its place in the list from 1, or the last one of its kind."""

    id: str = ""
    number: int | None = None
    game: str = ""


class ToLobby(Loose, frozen=True): ...


class TellRanking(Inquiry, frozen=True): ...
