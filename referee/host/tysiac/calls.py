"""What a line says, whether typed or heard. Whether it may be said now is for the rules to decide."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from referee.events.tysiac import MELD_POINTS, Card, Suit
from referee.games.tysiac.bidding import OPENING, STEP
from referee.games.tysiac.cards import PACK_POINTS, meld_cards
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import MUSIK_CARDS, HouseRules, Musik
from referee.host.tysiac import words as role
from referee.host.tysiac.words import Word, read_words

_RAISING = (role.RAISE, role.MORE, role.BID)
_ACE = 11
_NO_SUCH_VALUE = -1
_WORTH = re.compile("[MG]S?N|(?<=[MG]N,)N|(?<!S)N[MG](?![SN]|,S)")
# A suit and a number that belong together, the closest first. After "mam", a break starts a second fact.
_PAIRS = ("N[MG]*S", "S[MG]*N", "(?<!H)N,S(?![MN])", "(?<![NMG])S,N(?![HMS])")


class Kind(StrEnum):
    NUMBER = auto()
    """Alone, it may be a bid or points."""
    BID = auto()
    POINTS = auto()
    POINTS_OR_MELD = auto()
    """In play, "mam osiemdziesiąt" from nobody in particular."""
    REST = auto()
    PASS = auto()
    SUIT = auto()
    """Named without the word "meldunek"."""
    SHOW = auto()
    MELD = auto()
    WITHDRAW = auto()
    NOT_MELDED = auto()
    """Strikes out a player's melds: those named, or all."""
    CARDS = auto()
    TRUMP = auto()
    COUNT = auto()
    MUSIK = auto()
    BOMB = auto()
    NO_BOMB = auto()
    NINES = auto()


@dataclass(frozen=True)
class Call:
    kind: Kind
    player: str | None = None
    number: int | None = None
    """A bid, card points, or the aces in the musik."""
    suits: tuple[Suit, ...] = ()
    """The melds named, alone or beside a number or a card."""
    cards: tuple[Card, ...] = ()
    no_meld: bool = False
    """The musik is said to hold none."""
    no_trick: bool = False
    """More than a count of 0, which a trick can be worth too."""

    def musik(self, before: Musik) -> Musik:
        """A report changes only the part that it names."""
        meld = self.suits[0] if self.suits else None if self.no_meld else before.meld
        return Musik(before.aces if self.number is None else self.number, meld)


Calls = tuple[Call, ...]

# Over the roles of a player's words, once suits and breaks are left out.
_SHAPES = {
    Kind.NUMBER: "[VMG]*N[VMG]*",
    Kind.POINTS: "[VMG]*(HN|NH)[VMG]*",
    Kind.BID: "[HVMG]*(B+N?|B*NB+)[HVMG]*",
    Kind.REST: "H?E",
    Kind.PASS: "X+",
    Kind.MELD: "[HM]*G[MG]*|M+",
    Kind.SHOW: "[HV]+M+|M+[HV]|V",
    Kind.SUIT: "H?",
    Kind.WITHDRAW: "WM?",
    Kind.NOT_MELDED: "WG",
    Kind.COUNT: "C+",
    Kind.BOMB: "B?O+",
    Kind.NO_BOMB: "WO",
}


def read_calls(
    text: str, players: Sequence[str], rules: HouseRules, speaker: str | None = None, deal: Deal | None = None
) -> Calls:
    """One call for each player named. Empty unless every word is understood.

    With the `deal` that is being played, "dziesięć więcej" is a bid and "czterdziestka" a meld.
    """
    words = read_words(text, players, rules.classic) or []
    calls: list[Call] = []
    if trump := re.search("TS|ST|WT", _roles(words)):
        calls.append(Call(Kind.TRUMP, suits=_suits(words[trump.start() : trump.end()])))
        del words[trump.start() : trump.end()]
    for part in _by_player(words):
        own = _in_the_deal([word for word in part if word.role != role.PLAYER], deal)
        call = _call(own, rules, deal is not None and deal.phase is Phase.BIDDING)
        if call is None:
            return ()
        calls.append(replace(call, player=next((word.player for word in part if word.player), speaker)))
    return tuple(calls)


def _roles(words: Sequence[Word]) -> str:
    return "".join(word.role for word in words)


def _suits(words: Sequence[Word]) -> tuple[Suit, ...]:
    return tuple(dict.fromkeys(word.suit for word in words if word.suit))


def _in_the_deal(words: list[Word], deal: Deal | None) -> list[Word]:
    roles, numbers = _roles(words), [word for word in words if word.role == role.NUMBER]
    if deal and (role.RAISE in roles or (role.MORE in roles and (numbers or role.BID in roles))):
        by = numbers[0].number if numbers else STEP
        if by < OPENING and (numbers or deal.phase is Phase.BIDDING):
            rest = [word for word in words if word not in numbers[:1] and word.role not in _RAISING]
            return [Word(role.BID), Word(role.NUMBER, max(OPENING, deal.bid + by)), *rest]
    if deal and deal.phase is Phase.PLAYING and re.fullmatch(",*H?N,*", roles) and numbers[0].noun:
        suit = next((suit for suit in deal.rules.suits if MELD_POINTS[suit] == numbers[0].number), None)
        if suit:
            return [Word(role.MELDING), Word(role.SUIT, suit=suit)]
    return [Word(role.BID) if word.role == role.RAISE else word for word in words]


def _by_player(words: list[Word]) -> list[list[Word]]:
    """A name governs its own clause and those after it, up to the next name or subject."""
    starts = {0}
    for clause in re.finditer("[^,]+", _roles(words)):
        names = [clause.start() + at for at, letter in enumerate(clause[0]) if letter == role.PLAYER]
        of_musik = role.MUSIK in _roles(words[max(starts) : clause.start()])
        if of_musik and re.fullmatch("W[MGR]", clause[0]):
            continue
        if names or clause[0][0] in (role.MUSIK, role.WITHOUT):
            starts |= {clause.start(), *names[1:]}
    cuts = sorted(starts)
    parts = (words[start:end] for start, end in zip(cuts, [*cuts[1:], len(words)], strict=True))
    return [part for part in parts if _roles(part).strip(role.BREAK)]


def _call(words: list[Word], rules: HouseRules, bidding: bool) -> Call | None:
    bidding = bidding or role.BID in _roles(words)
    words = _without_worths(_with_melds_by_value(words, rules), bidding)
    words = _with_covering_melds(words, rules, bidding)
    if re.fullmatch("H?N,+H?N", _roles(words)) and not any(word.number for word in words):
        words = [
            Word(role.HAVE),
            max(words, key=lambda word: (word.no_trick, word.role)),
        ]  # "Zero, ani lewy".
    roles, numbers = _roles(words), [word.number for word in words if word.role == role.NUMBER]
    if role.MUSIK in roles:
        return _musik([word for word in words if word.role not in (role.MUSIK, role.HAVE)], rules)
    if numbers == [4, 9] and re.fullmatch("[H,]*NN,*", roles):
        return Call(Kind.NINES)
    melding = role.MELDING in roles or role.MELD in roles
    if cards := _cards([word for word in words if word.role not in (role.MELD, role.MELDING)], rules):
        return Call(Kind.CARDS, suits=(cards[0].suit,) if melding else (), cards=cards)
    if re.fullmatch(",*(MS|SM|GS|SG),(SR|RS|SN),*", roles) and (cards := _cards(words[-2:], rules)):
        return Call(Kind.CARDS, suits=_suits(words[:-2]), cards=cards)
    # In "130, mam zielony" the verb is the meld's, and does not make the number points.
    shape, suits = re.sub("H(?=[SM])|[S,]" if numbers else "[S,]", "", roles), _suits(words)
    if (
        melding
        and numbers
        and numbers[0] <= max(MELD_POINTS.values())
        and (not suits or _WORTH.search(roles))
    ):
        return None  # A meld of the wrong worth, or one without its suit, must not pass for a mere number.
    kind = next((kind for kind, pattern in _SHAPES.items() if re.fullmatch(pattern, shape)), None)
    if kind is None or (not suits and kind in (Kind.SUIT, Kind.WITHDRAW)):
        return None
    no_trick = any(word.no_trick for word in words)
    return Call(kind, number=numbers[0] if numbers else None, suits=suits, no_trick=no_trick)


def _with_melds_by_value(words: list[Word], rules: HouseRules) -> list[Word]:
    """In "melduję sześćdziesiąt" and "meldunek za sto" the number names the suit."""
    by_value, words = {MELD_POINTS[suit]: suit for suit in rules.suits}, list(words)
    for found in _WORTH.finditer(_roles(words)):
        at = found.start() + found[0].index(role.NUMBER)
        suit = by_value.get(words[at].number)
        beside = _suits(words[max(0, found.start() - 1) : found.end() + 1]) if len(found[0]) > 1 else ()
        if suit and beside in ((), (suit,)):
            words[at] = Word(role.SUIT, suit=suit)
    return words


def _without_worths(words: list[Word], bidding: bool) -> list[Word]:
    """In "czterdzieści pik" the number is the meld's worth, and not also a count."""
    roles = _roles(words)
    for found in (found for pair in _PAIRS for found in re.finditer(f"(?=({pair}))", roles)):
        at, suit_at = (found.start() + found[1].index(letter) for letter in (role.NUMBER, role.SUIT))
        number, suit = words[at].number, words[suit_at].suit
        held = roles[:at].endswith((role.HAVE, role.SHOW))
        is_bid = bidding and number == OPENING and roles.count(role.NUMBER) == 1 and not held
        if suit and number == MELD_POINTS[suit] and not is_bid:
            meld = [Word(role.MELD), words[suit_at]]
            return _without_worths([*words[: found.start()], *meld, *words[found.end(1) :]], bidding)
    return words


def _with_covering_melds(words: list[Word], rules: HouseRules, bidding: bool) -> list[Word]:
    """In "130, mam sześćdziesiąt" the number beside the bid names a meld."""
    by_value = {MELD_POINTS[suit]: suit for suit in rules.suits}
    held = {at for found in re.finditer("[HV]N(,N)*", _roles(words)) for at in range(*found.span())}
    numbers = {at: word.number for at, word in enumerate(words) if word.role == role.NUMBER}
    melds = {at: by_value[number] for at, number in numbers.items() if at in held and number in by_value}
    bids = [number for at, number in numbers.items() if at not in melds]
    if len(bids) != 1 or not (bids[0] >= OPENING if bidding else bids[0] > PACK_POINTS):
        return words
    return [Word(role.SUIT, suit=melds[at]) if at in melds else word for at, word in enumerate(words)]


def _cards(words: list[Word], rules: HouseRules) -> tuple[Card, ...]:
    if not re.fullmatch("(,*(S[NR]|[NR]S))+,*", _roles(words)):
        return ()
    suits = [word.suit for word in words if word.suit]
    ranks = [word for word in words if word.role in (role.NUMBER, role.RANK)]
    if any(rank.number > _ACE for rank in ranks):
        return ()
    return tuple(Card(suit, _value(rank, rules)) for suit, rank in zip(suits, ranks, strict=True))


def _value(rank: Word, rules: HouseRules) -> int:
    if rules.classic and rank.role == role.NUMBER:
        return {9: 0, 10: 10}.get(rank.number, _NO_SUCH_VALUE)
    return rank.number


def _musik(words: list[Word], rules: HouseRules) -> Call | None:
    if cards := _cards(words, rules):
        melds = tuple(suit for suit in rules.suits if set(meld_cards(suit)) <= set(cards))
        aces, whole = sum(card.value == _ACE for card in cards), len(cards) >= MUSIK_CARDS
        return Call(Kind.MUSIK, number=aces if aces or whole else None, suits=melds, no_meld=whole)
    if words == [Word(role.NUMBER, 0)]:
        return Call(Kind.MUSIK, number=0, no_meld=True)
    roles = _roles(words)
    counted = re.search("[NW]?R", roles)
    rest = (roles.replace(counted[0], "", 1) if counted else roles).strip(role.BREAK)
    if not re.fullmatch("(M?S|SM|W[MG])?", rest) or not (counted or rest):
        return None
    number = None
    if counted:
        if words[counted.end() - 1].number != _ACE:
            return None
        number = {"R": 1, "WR": 0, "NR": words[counted.start()].number}[counted[0]]
    no_meld = role.WITHOUT in rest or number == MUSIK_CARDS  # Three aces are the whole musik.
    return Call(Kind.MUSIK, number=number, suits=_suits(words), no_meld=no_meld)
