"""Synthesised players of Tysiąc, who know the game only by its events and repeat what it misses."""

from dataclasses import dataclass
from itertools import cycle

from referee.demo.actors import Actors
from referee.demo.voices import SyntheticVoices
from referee.polish.inflection import counted

_MOST_TRIES = 8
_SPEAKERS = ("first", "second", "third", "fourth", "fifth")
_MOVES = {"bid_made", "passed", "meld_shown", "meld_announced", "points_reported", "deal_corrected"}


@dataclass(frozen=True)
class Turn:
    """`fields` are those of the event that shows that the words were taken rightly."""

    words: tuple[str, ...]
    event: str
    fields: dict
    asked: str = ""
    """What the referee's "Czy …?" must contain for the answer to be yes."""

    def done_by(self, record):
        return record["event"] == self.event and self.fields.items() <= record.items()


def bid(player, amount, words):
    return Turn((f"daję {words}", words), "bid_made", {"player": player, "bid": amount}, f"Czy {words}?")


def passes(player):
    return Turn(("pasuję", "no to pasuję"), "passed", {"player": player}, "pas")


def meld(player, suit, name, named=True):
    words = (f"{player} melduje {name}", f"melduję {name}")
    return Turn(
        words if named else words[::-1], "meld_announced", {"player": player, "suit": suit}, name[:-1]
    )


def points(player, count, words, first=None):
    """A count that was missed is said again in full, as a person would."""
    in_full = f"mam {words} {counted(count, 'punkt').split()[1]}"
    ways = (first or f"mam {words}", in_full, f"{player} ma {words}")
    return Turn(ways, "points_reported", {"player": player, "points": count}, f" {words}?")


class TysiacActors(Actors):
    """They have no keyboard. The voices take turns, so whatever was missed is repeated by another."""

    def __init__(self, table, synthesiser, patience):
        """`patience` is the seconds to wait for the referee before saying something again."""
        super().__init__(table, SyntheticVoices(synthesiser, _SPEAKERS))
        self.spoken, self._patience, self._speakers = [], patience, cycle(_SPEAKERS)

    def play(self, turns):
        """The last turn must end a deal."""
        while not self.log:
            yield
        for turn in turns:
            yield from self._get_across(turn)
        while self.log[-1]["event"] not in ("bid_awaited", "game_over"):
            yield

    def _get_across(self, turn):
        yield from self.let_referee_finish()
        mark, ways = len(self.log), cycle(turn.words)
        for tried in range(_MOST_TRIES):
            since = self.log[mark:]
            mistakes = sum((r["event"] in _MOVES) - (r["event"] == "undone") for r in since)
            words = self._undo() if mistakes > 0 else self._reply(turn, since) or next(ways)
            # Saying once whose points they are is part of the call.
            is_due = words == turn.fields["player"] and self.spoken[-1] != words
            yield from self.tell(words, 0 if is_due else tried, self._call_out(words))
            if not any(map(turn.done_by, self.log[mark:])):
                yield from self.let_referee_finish()
            if any(map(turn.done_by, self.log[mark:])):
                return
        raise AssertionError(f"{turn} did not get across: {self.spoken[-_MOST_TRIES:]}, {self.log[mark:]}")

    def _call_out(self, words):
        """Waits for the referee's response too."""
        self.spoken.append(words)
        mark = len(self.log)
        yield from self.say(next(self._speakers), words)
        deadline = self.table.now + self._patience
        while len(self.log) == mark and self.table.now < deadline:
            yield

    def _undo(self):
        """A command whose call was unclear is offered back, and needs a yes."""
        offered = self.log[-1].get("subject") == "cofnij" and self.spoken[-1] != "zgadza się"
        return "zgadza się" if offered else "Sędzio, cofnij"

    def _reply(self, turn, since):
        asked = next((r for r in reversed(since) if r["event"] in ("question", "notice")), {})
        # A reply that has failed twice gives way to the call itself.
        if len(self.spoken) > 1 and self.spoken[-1] == self.spoken[-2]:
            return None
        if asked.get("about") == "confirm":
            return "zgadza się" if turn.asked in asked["message"] else None
        return turn.fields["player"] if asked.get("about") in ("whose_meld", "whose_points") else None


def _all_melds(player, unnamed=None):
    colours = {"red": "czerwone", "purple": "fioletowe", "green": "zielone", "blue": "niebieskie"}
    return [meld(player, suit, name, named=suit != unnamed) for suit, name in colours.items()]


WHOLE_GAME = (
    bid("Bartek", 100, "sto"),
    bid("Celina", 110, "sto dziesięć"),
    passes("Bartek"),
    *_all_melds("Celina", unnamed="green"),
    points("Bartek", 24, "dwadzieścia cztery"),
    points("Celina", 96, "dziewięćdziesiąt sześć", "zgadza się"),
    bid("Celina", 100, "sto"),
    passes("Bartek"),
    *_all_melds("Celina"),
    points("Bartek", 13, "trzynaście", "Bartek ma trzynaście"),
    points("Celina", 107, "sto siedem"),
    bid("Bartek", 100, "sto"),
    passes("Celina"),
    *_all_melds("Celina")[:2],
    points("Bartek", 45, "czterdzieści pięć", "Bartek ma czterdzieści pięć"),
    points("Celina", 75, "siedemdziesiąt pięć", "zgadza się"),
)
"""For Celina and Bartek, in that order."""

FINAL_SCORES = {"Celina": 1018, "Bartek": -63}
