"""A word game played in this process."""

from referee.app.dealer import Dealer
from referee.app.session import Session
from referee.games.word.moves import HouseRules, Said, Setup
from referee.games.word.rules import WORD_GAME
from referee.host.word import intents
from tests.table import Table

NAMES = ("Ala", "Bartek", "Celina", "Darek", "Ewa", "Franek", "Gosia", "Hubert", "Iza", "Jurek")
THEME = "Cokolwiek wam przyjdzie do głowy"


def setup(players=4, letters="t,k", rounds=None, theme=THEME, **house_rules):
    names = NAMES[:players] if isinstance(players, int) else players
    rounds = rounds or Dealer(0, themes=theme, letters=letters).deal(None)
    return Setup(names, rounds, HouseRules(**house_rules))


class WordTable(Table):
    def __init__(self, *arguments, session=Session, **options):
        super().__init__(WORD_GAME, setup(*arguments, **options), session)

    @property
    def points(self):
        return [standing.points for standing in self.state.standings]


def unsure(*readings):
    return Said(readings[0], sure=False, others=readings[1:])


def heard(table, clue, match, *words):
    """An attempt by nobody in particular. Returns the event that it ends with."""
    table.hear(intents.Clue(clue.text, None, clue.sure, clue.others, volunteer=intents.Slap()))
    return table.hear(intents.Chorus(match or "unsure", words))[-1]
