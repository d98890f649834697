"""What a line says, whether typed or heard. Whether it may be said now is for the rules to decide."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from referee.events.tysiac import MELD_POINTS, Card, Suit
from referee.games.tysiac.cards import meld_cards
from referee.games.tysiac.moves import HouseRules
from referee.host.tysiac import words as role
from referee.host.tysiac.words import Word, read_words

_ACE = 11
_NO_SUCH_VALUE = -1
_WORTH = re.compile("[MG]S?N|(?<=[MG]N,)N|(?<!S)NM(?!S|,S)")


class Kind(Enum):
    NUMBER = auto()
    """Alone, it may be a bid or points."""
    BID = auto()
    POINTS = auto()
    REST = auto()
    PASS = auto()
    SUIT = auto()
    """Named without the word "meldunek"."""
    SHOW = auto()
    MELD = auto()
    WITHDRAW = auto()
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


Calls = tuple[Call, ...]

# Over the roles of a player's words, once suits and breaks are left out.
_SHAPES = {
    Kind.NUMBER: "[VMG]*N[VMG]*",
    Kind.POINTS: "[VMG]*(HN|NH)[VMG]*",
    Kind.BID: "[HVMG]*(B+N?|NB)[HVMG]*",
    Kind.REST: "H?E",
    Kind.PASS: "X+",
    Kind.MELD: "[HM]*G[MG]*|M+",
    Kind.SHOW: "[HV]+M+|M+[HV]|V",
    Kind.SUIT: "H?",
    Kind.WITHDRAW: "WM?",
    Kind.COUNT: "C",
    Kind.BOMB: "B?O",
    Kind.NO_BOMB: "WO",
}


def read_calls(text: str, players: Sequence[str], rules: HouseRules, speaker: str | None = None) -> Calls:
    """One call for each player named. Empty unless every word is understood."""
    words = read_words(text, players, rules.classic) or []
    calls: list[Call] = []
    if trump := re.search("TS|ST|WT", _roles(words)):
        calls.append(Call(Kind.TRUMP, suits=_suits(words[trump.start() : trump.end()])))
        del words[trump.start() : trump.end()]
    for part in _by_player(words):
        call = _call([word for word in part if word.role != role.PLAYER], rules)
        if call is None:
            return ()
        calls.append(replace(call, player=next((word.player for word in part if word.player), speaker)))
    return tuple(calls)


def _roles(words: Sequence[Word]) -> str:
    return "".join(word.role for word in words)


def _suits(words: Sequence[Word]) -> tuple[Suit, ...]:
    return tuple(dict.fromkeys(word.suit for word in words if word.suit))


def _by_player(words: list[Word]) -> list[list[Word]]:
    """A name governs its own clause and those after it, up to the next name or subject."""
    starts = {0}
    for clause in re.finditer("[^,]+", _roles(words)):
        names = [clause.start() + at for at, letter in enumerate(clause[0]) if letter == role.PLAYER]
        if names or clause[0][0] in (role.MUSIK, role.WITHOUT):
            starts |= {clause.start(), *names[1:]}
    cuts = sorted(starts)
    parts = (words[start:end] for start, end in zip(cuts, [*cuts[1:], len(words)], strict=True))
    return [part for part in parts if _roles(part).strip(role.BREAK)]


def _call(words: list[Word], rules: HouseRules) -> Call | None:
    words = _with_melds_by_value(words, rules)
    roles, numbers = _roles(words), [word.number for word in words if word.role == role.NUMBER]
    if role.MUSIK in roles:
        return _musik([word for word in words if word.role != role.MUSIK], rules)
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
    return Call(kind, number=numbers[0] if numbers else None, suits=suits)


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
        return Call(Kind.MUSIK, number=sum(card.value == _ACE for card in cards), suits=melds)
    roles = _roles(words)
    counted = re.search("N?R", roles)
    rest = roles.replace(counted[0], "", 1) if counted else roles
    if counted and words[counted.end() - 1].number == _ACE and re.fullmatch(",*(M?S|SM)?,*", rest):
        aces = words[counted.start()].number if len(counted[0]) == 2 else 1
        return Call(Kind.MUSIK, number=aces, suits=_suits(words))
    if re.fullmatch(",*(M?S|SM),*", roles) or words == [Word(role.NUMBER, 0)]:
        return Call(Kind.MUSIK, number=0, suits=_suits(words))
    return None
