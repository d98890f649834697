"""A game of Tysiąc played in this process, from typed lines."""

from referee.games.tysiac.moves import HouseRules, Setup
from referee.games.tysiac.rules import TYSIAC
from tests.table import Table

NAMES = ("Ala", "Bartek", "Celina", "Darek")

EXAMPLE = (
    "Bartek: sto",
    "Celina: sto dziesięć",
    "Ala: pas",
    "Bartek: sto dwadzieścia",
    "Celina: sto trzydzieści, mam zielony meldunek",
    "Bartek: pas",
    "Celina: melduję zielone",
    "Ala: mam dwadzieścia jeden",
    "Bartek: mam dwadzieścia cztery",
    "Celina: mam siedemdziesiąt pięć",
)


class TysiacTable(Table):
    def __init__(self, players=3, **house_rules):
        names = NAMES[:players] if isinstance(players, int) else players
        super().__init__(TYSIAC, Setup(names, HouseRules(**house_rules)))

    def play(self, *lines):
        """Lines that must all be accepted. Returns the last one's caption."""
        for line in lines:
            events = self.type(line)
            assert events, line
            assert not {"refused", "not_understood"} & {event["event"] for event in events}, (line, events)
        return " ".join(event["text"] for event in events)

    def refusal(self, line):
        """The reason for refusing a line, which must change nothing."""
        before = self.state
        events = self.type(line)
        assert self.state == before
        return next(event["reason"] for event in events if event["event"] == "refused")

    def win_bidding(self):
        """The opener plays for 100. Returns their name."""
        self.play("sto", *["pas"] * (len(self.deal.seats) - 1))
        return self.deal.bidder

    def quick_deal(self, player, points=120, melds=()):
        """`player` outbids the others and takes these points. The next player takes the rest."""
        self.play("sto")
        while self.deal.phase == "bidding":
            self.play(str(self.deal.bid + 10) if self.deal.turn == player else "pas")
        _, second, *third = self.deal.clockwise(player)
        self.play(*(f"{player}: melduję {suit}" for suit in melds), f"{player}: mam {points}")
        return self.play(*(f"{name}: mam 0" for name in third), f"{second}: mam {120 - points}")

    @property
    def deal(self):
        return self.state.deal

    @property
    def totals(self):
        return list(self.state.totals.values())
