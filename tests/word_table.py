"""A word game played in this process, from typed lines."""

from referee.cli.dealer import Dealer
from referee.games.record import Record
from referee.games.word.moves import HouseRules, Setup
from referee.games.word.rules import WORD_GAME
from referee.host.session import TypedSession
from referee.host.stage import Stage
from referee.host.word.host import WordHost
from referee.host.word.own_words import OwnWords
from referee.voice.narration import narrate

NAMES = ("Ala", "Bartek", "Celina", "Darek", "Ewa", "Franek", "Gosia", "Hubert", "Iza", "Jurek")


def setup(players=4, letters="t,k", rounds=None, **house_rules):
    names = NAMES[:players] if isinstance(players, int) else players
    rounds = rounds or Dealer(0, themes="Pływa albo płynie", letters=letters).deal(None)
    return Setup(names, rounds, HouseRules(**house_rules))


class WordTable:
    def __init__(self, *arguments, **options):
        self.log = []
        self.stage = Stage(narrate, [lambda event, text: self.log.append(event.as_record() | {"text": text})])
        record = Record(WORD_GAME, setup(*arguments, **options))
        self.host = WordHost(record, self.stage, OwnWords(), Dealer(0).redeal)
        self.host.open()
        self._session = TypedSession(self.stage, 0)

    def type(self, *lines):
        """Returns the events of the last line."""
        for line in lines:
            mark = len(self.log)
            self._session.lines.put(line)
            self._session.step(self.host)
        return self.log[mark:]

    def last(self, event):
        return next(record for record in reversed(self.log) if record["event"] == event)

    @property
    def state(self):
        return self.host.state

    @property
    def points(self):
        return [standing.points for standing in self.state.standings]


def names(events):
    return [event["event"] for event in events]
