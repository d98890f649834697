"""Random legal games with real hands, checked against a tally that is kept apart from the rules' code."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.events.common import Scored
from referee.events.tysiac import MELD_POINTS, Card, RevokeRevealed, Suit
from referee.games.game import IllegalMoveError
from referee.games.tysiac import moves
from referee.games.tysiac.rules import TYSIAC, as_played
from tests.table import Playing, found
from tests.tysiac_table import NAMES, TysiacTable

house_rules = st.one_of(
    st.builds(moves.HouseRules, call_cards=st.booleans()),
    st.builds(
        moves.HouseRules,
        classic=st.just(True),
        call_cards=st.booleans(),
        must_trump=st.booleans(),
        barrel=st.sampled_from([800, 900]),
        later_bombs=st.booleans(),
    ),
)


def melds_in(hand):
    return [suit for suit in Suit if Card(suit, 3) in hand and Card(suit, 4) in hand]


def power(card, led, trump):
    return card.value + (200 if card.suit == trump else 100 if card.suit == led else -100)


class Players:
    def __init__(self, seed, count, rules):
        self.random, self.rules, self.names = random.Random(seed), rules, NAMES[:count]
        self.record = Playing(TYSIAC, moves.Setup(self.names, rules))
        self.totals, self.bombed, self.deals = dict.fromkeys(self.names, 0), set(), 0

    def make(self, move):
        before = self.record.state.standings
        events = self.record.play(move)
        assert not any(isinstance(event, RevokeRevealed) for event in events)
        if self.record.state.standings != before:
            assert any(isinstance(e, Scored) and e.standings == self.record.state.standings for e in events)

    def highest_bid(self, hand):
        values = [MELD_POINTS[suit] for suit in melds_in(hand)]
        return 120 + sum(values) if self.rules.classic else max([120, *(110 + value for value in values)])

    def play_deal(self):
        classic, count = self.rules.classic, len(self.names)
        dealer = self.names[self.deals % count]
        seats = [self.names[(self.deals + step) % count] for step in range(1, min(count, 3) + 1)]
        pack = [Card(suit, value) for suit in self.rules.suits for value in (0, 2, 3, 4, 10, 11)]
        self.random.shuffle(pack)
        size = {2: 10, 3: 7}[len(seats)] if classic else 24 // len(seats)
        hands = {seat: [pack.pop() for _ in range(size)] for seat in seats}
        bidder, bid = self.bidding(seats, hands)
        gains = dict.fromkeys(self.names, 0)
        if classic and count == 4:
            aces, meld = sum(card.value == 11 for card in pack), next(iter(melds_in(pack)), None)
            self.make(moves.Musik(aces, meld))
            gains[dealer] = 50 * aces + MELD_POINTS.get(meld, 0)
        if classic and self.random.random() < 0.15 and (self.rules.later_bombs or bidder not in self.bombed):
            self.make(moves.Bomb(bidder))
            gains |= dict.fromkeys(seats, 60) | {bidder: -bid if bidder in self.bombed else 0}
            self.bombed.add(bidder)
        else:
            if classic:
                self.exchange(hands, bidder, pack)
            won = self.tricks(seats, hands, bidder, pack)
            gains |= {seat: int(won[seat] / 10 + 0.5) * 10 if classic else won[seat] for seat in seats}
            gains[bidder] = -bid if won[bidder] < bid else bid if classic else won[bidder]
        for name in self.names:
            if name == bidder or not classic or self.totals[name] < self.rules.barrel:
                self.totals[name] += gains[name]
        self.deals += 1

    def bidding(self, seats, hands):
        bidder, bid, waiting = seats[0], 100, seats[1:]
        self.make(moves.Bid(bidder, bid))
        while waiting:
            player = waiting.pop(0)
            highest, shown = self.highest_bid(hands[player]), tuple(melds_in(hands[player]))
            with pytest.raises(IllegalMoveError):
                self.record.play(moves.Bid(player, max(highest, bid) + 10, shown))
            if bid < highest and self.random.random() < (0.7 if shown else 0.1):
                waiting.append(bidder)
                bidder, bid = player, min(highest, bid + 10 * self.random.randint(1, 1 + self.rules.classic))
                self.make(moves.Bid(player, bid, shown if bid > 120 else ()))
            else:
                self.make(moves.Pass(player))
        return bidder, bid

    def exchange(self, hands, bidder, musik):
        taken = 2 if len(hands) == 2 else 3
        hands[bidder] += [musik.pop() for _ in range(taken)]
        self.random.shuffle(hands[bidder])
        for pile in [musik, musik] if len(hands) == 2 else [hands[s] for s in hands if s != bidder]:
            pile.append(hands[bidder].pop())

    def allowed(self, hand, trick, trump):
        led = trick[0].suit
        due = [card for card in hand if card.suit == led]
        if not due and self.rules.classic and self.rules.must_trump:
            due = [card for card in hand if card.suit == trump]
        best = max(power(card, led, trump) for card in trick)
        beating = [card for card in due if self.rules.classic and power(card, led, trump) > best]
        return beating or due or hand

    def tricks(self, seats, hands, leader, aside):
        cards, melds, trump = dict.fromkeys(seats, 0), dict.fromkeys(seats, 0), None
        while hands[leader]:
            order, trick = seats[seats.index(leader) :] + seats[: seats.index(leader)], []
            for player in order:
                choice = self.allowed(hands[player], trick, trump) if trick else hands[player]
                if not trick and (held := melds_in(choice)):
                    trump = self.random.choice(held)
                    choice = [Card(trump, 3), Card(trump, 4)]
                    melds[player] += MELD_POINTS[trump]
                    self.make(moves.Meld(player, trump))
                trick.append(self.random.choice(choice))
                hands[player].remove(trick[-1])
                if self.rules.call_cards:
                    self.make(moves.PlayCard(player, trick[-1]))
            leader = order[max(range(len(trick)), key=lambda at: power(trick[at], trick[0].suit, trump))]
            cards[leader] += sum(card.value for card in trick)
        cards[leader] += sum(card.value for card in aside)
        if not self.rules.call_cards:
            for player in self.random.sample(seats, len(seats)):
                self.make(moves.Report({player: cards[player]}))
        return {seat: cards[seat] + melds[seat] for seat in seats}


@given(st.integers(), st.integers(2, 4), house_rules)
@settings(max_examples=60)
def test_the_totals_of_legal_games(seed, count, rules):
    players = Players(seed, count, rules)
    while not players.record.state.over and players.deals < 25:
        players.play_deal()
        assert players.record.state.totals == players.totals
        assert players.record.state.over == (max(players.totals.values()) >= 1000)


@given(st.integers(), st.integers(2, 4), house_rules)
def test_a_correction_that_is_corrected_back_changes_no_total(seed, count, rules):
    players = Players(seed, count, rules)
    while not players.record.state.over and players.deals < 10:
        players.play_deal()
    record, number = players.record, players.random.randint(1, players.deals)
    original = as_played(record.state, number)
    first, *others = record.state.finished[number - 1].seats
    melds = tuple(moves.Meld(first, suit) for suit in rules.suits)
    record.play(moves.CorrectDeal(number, first, 200, melds, {first: 120} | dict.fromkeys(others, 0)))
    assert record.state.sheet[number - 1].gains[first] == (200 if rules.classic else 400)
    record.play(original)
    assert record.state.totals == players.totals


PIECES = (
    "sto", "110", "120", "130", "pas", "pas", "pas", "mam", "melduję", "meldunek", "zielony", "kier",
    "pik", "czerwona 3", "as karo", "król pik", "0", "21", "60", "120", "Ala", "Bartek:", "Darek", ",",
    "i", "bez", "bomba", "reszta", "gra", "w musiku", "as", "atut", "cztery dziewiątki", "liczymy", "tak",
    "nie", "gotowe", "anuluj", "ja", "Sędzio, cofnij", "Sędzio, popraw rozdanie 1", "Sędzio, kto bierze",
    "Sędzio, koniec gry", "czyja kolej", "ile mi brakuje", "Sędzio, włącz podawanie kart",
    "Sędzio, wyłącz podawanie kart", "Sędzio, powtórz",
)  # fmt: skip


@given(st.integers(), st.integers(2, 4), st.booleans())
@settings(max_examples=20)
def test_no_run_of_typed_lines_breaks_the_host_or_the_pack(seed, count, classic):
    table, chance = TysiacTable(count, classic=classic), random.Random(seed)
    table.quick_deal("Bartek")
    for _ in range(150):
        jumble = " ".join(chance.choices(PIECES, k=chance.randint(1, 3)))
        if chance.random() < 0.1 and (offers := list(found([table.view.calls, table.view.melds]))):
            table.use(chance.choice(offers))
        else:
            table.type(jumble)
        assert all(row.deal.bomb or sum(row.deal.points.values()) == 120 for row in table.state.sheet)
