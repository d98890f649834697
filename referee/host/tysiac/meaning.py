"""What a call means at this point of a deal: whose it is, which moves it makes, or that it is talk."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.games.tysiac import moves
from referee.games.tysiac.bidding import OPENING, STEP
from referee.games.tysiac.cards import PACK_POINTS
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import Move
from referee.host.tysiac.calls import Call, Calls, Kind
from referee.polish.cards import SUIT_NAMES, card_name, meld_name
from referee.polish.numerals import in_words

MELDS = (Kind.SHOW, Kind.MELD)
_NOBODYS = (Kind.WITHDRAW, Kind.NOT_MELDED, Kind.TRUMP, Kind.COUNT, Kind.MUSIK, Kind.NO_BOMB, Kind.NINES)


def in_context(call: Call, deal: Deal, alone: bool = True) -> Call:
    """Makes a bare number a bid or points. One that is not `alone` in its line is part of a count."""
    if call.player == deal.dealer and deal.dealer_scores_musik and (musik := _as_musik(call, deal)):
        return musik
    if call.kind is not Kind.NUMBER or call.number is None:
        return call
    like_a_bid = alone and call.number >= OPENING and not call.number % STEP and not deal.begun
    return replace(call, kind=Kind.BID if deal.phase is Phase.BIDDING or like_a_bid else Kind.POINTS)


def _as_musik(call: Call, deal: Deal) -> Call | None:
    """A dealer who sits out has no melds or points but the musik's."""
    if call.kind in MELDS and call.suits:
        return Call(Kind.MUSIK, suits=call.suits)
    if call.kind is Kind.NOT_MELDED and deal.musik.meld and call.suits in ((), (deal.musik.meld,)):
        return Call(Kind.MUSIK, no_meld=True)
    if call.kind not in (Kind.NUMBER, Kind.POINTS) or call.suits:
        return None
    if call.number == moves.ACE_IN_MUSIK:
        return Call(Kind.MUSIK, number=1)
    # Any other number is the musik's total, which is best explained by the meld already reported.
    musiks = [moves.Musik(aces, deal.musik.meld) for aces in range(2)]
    musiks += [moves.Musik(aces) for aces in range(4)]
    musiks += [moves.Musik(aces, suit) for suit in deal.rules.suits for aces in range(2)]
    if musik := next((musik for musik in musiks if musik.points == call.number), None):
        return Call(Kind.MUSIK, number=musik.aces, suits=(musik.meld,) if musik.meld else (), no_meld=True)
    return None


def is_talk(call: Call, deal: Deal) -> bool:
    """Whether, heard at this moment, these words are more likely meant for the other players."""
    match call.kind:
        case Kind.NUMBER if deal.phase is Phase.BIDDING:
            return (call.number or 0) < STEP  # The dealer is counting cards.
        case Kind.NUMBER:
            return deal.phase is Phase.PLAYING and not call.player
        case Kind.PASS:
            return deal.phase is not Phase.BIDDING
        case Kind.BID:
            return call.number is None or deal.begun
        case Kind.REST:
            return deal.phase is not Phase.COUNTING
        case Kind.CARDS:
            return not deal.rules.call_cards or deal.phase is not Phase.PLAYING
        case Kind.COUNT:
            return deal.phase is not Phase.PLAYING
        case Kind.BOMB | Kind.NINES:
            return deal.begun
        case _:
            return call.kind in (Kind.SUIT, Kind.NO_BOMB, Kind.TRUMP)


def with_player(call: Call, deal: Deal, by_ear: bool) -> Call | None:
    """The call with the player that the order of play gives. None when only the table knows."""
    if call.player or call.kind in _NOBODYS:
        return call
    player = deal.turn
    if deal.phase is Phase.BIDDING:
        # The next bid needs no meld, so this may as well be the last bidder's afterthought.
        if by_ear and call.kind in MELDS and call.suits and deal.bid < PACK_POINTS:
            player = deal.holder(call.suits[0])
    else:
        if call.kind in (Kind.POINTS, Kind.REST):
            # Anyone may be the first to have counted, but a typist follows the order.
            unasked = by_ear and deal.phase is Phase.PLAYING
            player = None if unasked else next(iter(deal.uncounted), None)
        elif call.kind in MELDS and call.suits:
            leader = deal.tricks[-1].players[0] if deal.rules.call_cards and not deal.counting else None
            player = deal.holder(call.suits[0]) or leader
        else:
            player = (player if call.kind is Kind.CARDS else None) or deal.bidder
    return replace(call, player=player) if player else None


def moves_of(calls: Calls, deal: Deal) -> list[Move]:
    """Points given in one line are one report, so that no deal is scored on half of them."""
    made: list[Move] = []
    for call in calls:
        made += _moves(call, deal)
        if call.kind is Kind.MUSIK:
            deal = replace(deal, musik=call.musik(deal.musik))
    points: dict[str, int] = {}
    for call in sorted(calls, key=lambda call: call.kind is Kind.REST):
        if call.player and call.kind is Kind.POINTS:
            points[call.player] = call.number or 0
        elif call.player and call.kind is Kind.REST:
            points[call.player] = _rest(replace(deal, points={**deal.points, **points}), call.player)
    trickless = tuple(call.player for call in calls if call.player and call.no_trick)
    return [*made, moves.Report(points, trickless)] if points else made


def _rest(deal: Deal, player: str) -> int:
    deal.require_bidding_over()
    if missing := [other for other in deal.uncounted if other != player]:
        raise RefereeError(f"Resztę policzę, gdy {missing[0]} poda swoje punkty.")
    return deal.remainder + deal.points.get(player, 0)


def _moves(call: Call, deal: Deal) -> list[Move]:
    player, suits = call.player or "", call.suits
    melds: list[Move] = [moves.Meld(player, suit) for suit in suits]
    match call.kind:
        case Kind.BID if call.number is not None:
            return [moves.Bid(player, call.number, suits)]
        case Kind.PASS:
            return [moves.Pass(player)]
        case Kind.SUIT | Kind.SHOW | Kind.MELD if suits and deal.phase is Phase.BIDDING:
            return [moves.ShowMelds(player, suits)]
        case Kind.SHOW | Kind.MELD if suits:
            return melds
        case Kind.SUIT | Kind.SHOW | Kind.MELD:
            example = SUIT_NAMES[suits[0] if suits else deal.rules.suits[1]]
            raise RefereeError(f"Meldunek podaje się z kolorem, na przykład „melduję {example}”.")
        case Kind.POINTS | Kind.REST:
            return [meld for meld in melds if meld not in deal.melds]
        case Kind.WITHDRAW:
            return [moves.WithdrawMeld(suit) for suit in suits]
        case Kind.NOT_MELDED:
            return [moves.WithdrawMeld(meld.suit) for meld in denied(call, deal.melds)]
        case Kind.CARDS:
            return [*(m for m in melds if m not in deal.melds), *_card_moves(call, deal)]
        case Kind.COUNT:
            return [moves.StartCounting()]
        case Kind.MUSIK:
            return [call.musik(deal.musik)]
        case Kind.BOMB:
            return [moves.Bomb(player)]
        case Kind.NINES:
            return [moves.FourNines()]
        case _:
            raise RefereeError(not_understood(deal))


def denied(call: Call, melds: tuple[moves.Meld, ...]) -> list[moves.Meld]:
    """Those that "Bartek nie meldował" strikes out."""
    if not call.player:
        raise RefereeError("Kto nie meldował? Powtórzcie to z imieniem.")
    own = [meld for meld in melds if meld.player == call.player]
    if struck := [meld for meld in own if not call.suits or meld.suit in call.suits]:
        return struck
    raise RefereeError(f"{call.player} nie ma w tym rozdaniu {'takiego' if own else 'żadnego'} meldunku.")


def _card_moves(call: Call, deal: Deal) -> list[Move]:
    """Several cards in a line go round the table."""
    deal.require_seated(call.player or "")
    players = deal.clockwise(call.player or "")
    if len(call.cards) > len(players):
        raise RefereeError("Podawajcie naraz najwyżej jedną lewę.")
    return [moves.PlayCard(player, card) for player, card in zip(players, call.cards, strict=False)]


def not_understood(deal: Deal) -> str:
    suit = deal.rules.suits[1]
    examples = (
        f"„110”, „pas” albo „130, mam {meld_name(suit)}”"
        if deal.phase is Phase.BIDDING
        else f"„{deal.bidder}: melduję {SUIT_NAMES[suit]}” albo „{deal.bidder}: mam 45”"
    )
    return f"Nie rozumiem. Można teraz podać na przykład {examples}."


def as_asked(call: Call) -> str | None:
    """The call in a few words, to follow "Czy". None for one that is not worth a question."""
    melds = " i ".join(meld_name(suit) for suit in call.suits)
    match call.kind:
        case Kind.NUMBER | Kind.BID | Kind.POINTS | Kind.POINTS_OR_MELD if call.number is not None:
            said = f"{in_words(call.number)} i {melds}" if melds else in_words(call.number)
        case Kind.SUIT | Kind.SHOW | Kind.MELD if melds:
            said = melds
        case Kind.CARDS:
            said = ", ".join(card_name(card.suit, card.value) for card in call.cards)
            said += " z meldunkiem" if melds else ""
        case Kind.PASS | Kind.BOMB | Kind.NINES:
            said = {Kind.PASS: "pas", Kind.BOMB: "bomba", Kind.NINES: "cztery dziewiątki"}[call.kind]
        case _:
            return None
    return f"{call.player}, {said}" if call.player else said
