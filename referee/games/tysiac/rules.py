"""Tysiąc's way in: `start` and `play`, with the count, the end of a deal and its correction."""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from referee.events import tysiac as events
from referee.events.common import Event, GameOver, Refused
from referee.games.game import Game, IllegalMoveError, leaders
from referee.games.tysiac import bidding, moves, tricks
from referee.games.tysiac.cards import PACK_POINTS
from referee.games.tysiac.deal import Deal, Phase, new_deal
from referee.games.tysiac.moves import BARRELS, MUSIK_CARDS, CorrectDeal, HouseRules, Move, Musik, Setup
from referee.games.tysiac.state import PLAYERS, State, has_bombed

Played = tuple[State, list[Event]]

_TABLE = "W Tysiąca gra od 2 do 4 osób."


def start(setup: Setup) -> State:
    TYSIAC.check_players(setup.players)
    check_house_rules(setup.house_rules)
    return State(setup.players, new_deal(setup.players, 0, setup.house_rules))


def check_house_rules(rules: HouseRules) -> None:
    if rules.barrel not in BARRELS:
        raise IllegalMoveError("Beczka zaczyna się od 800 albo od 900 punktów.")
    if rules != HouseRules(call_cards=rules.call_cards):
        require_classic(rules)


def require_classic(rules: HouseRules) -> None:
    if not rules.classic:
        raise IllegalMoveError("Ta zasada dotyczy tylko Tysiąca klasycznego.")


def situation(state: State) -> list[Event]:
    """What the table must know to play on."""
    deal = state.deal
    if state.over:
        return [GameOver(state.standings, leaders(state.standings))]
    if not deal.bidder:
        started = events.DealStarted(len(state.finished) + 1, deal.dealer, deal.dealer not in deal.seats)
        return [started, *_awaited(deal)]
    if deal.phase is Phase.BIDDING:
        return [events.BidMade(deal.bidder, deal.bid), *_awaited(deal)]
    return [events.Contract(deal.bidder, deal.bid, deal.trump), _recalled(deal), *_awaited(deal)]


def _recalled(deal: Deal) -> Event:
    melds = {player: points for player in deal.seats if (points := deal.meld_points(player))}
    miscounted = not deal.uncounted or deal.remainder < 0
    return events.DealRecalled(melds, deal.musik.points, dict(deal.points), miscounted)


def play(state: State, move: Move) -> Played:
    if isinstance(move, CorrectDeal):
        return _correct(state, move)
    if state.over:
        raise IllegalMoveError("Gra jest skończona.")
    deal = state.deal
    match move:
        case moves.Bid():
            return _go_on(state, *bidding.bid(deal, move))
        case moves.Pass():
            return _go_on(state, *bidding.pass_turn(deal, move.player))
        case moves.ShowMelds():
            return _go_on(state, *bidding.show(deal, move.player, move.suits))
        case moves.Musik():
            deal.require_bidding_over()
            _check_musik(deal, move)
            deal = replace(deal, musik=move)
            deal.require_clear_of_musik(*deal.melds, *deal.shown)
            return replace(state, deal=deal), [events.MusikReported(deal.dealer, move.points)]
        case moves.Meld():
            deal, caused = tricks.announce(deal, move)
            return replace(state, deal=deal), caused
        case moves.WithdrawMeld():
            return _go_on(state, *tricks.withdraw(deal, move.suit))
        case moves.PlayCard():
            return _go_on(state, *tricks.play_card(deal, move))
        case moves.StartCounting():
            return _report(state, {})
        case moves.Report():
            return _report(state, move.points, move.trickless)
        case moves.Bomb():
            return _bomb(state, move.player)
        case moves.FourNines():
            return _four_nines(state)
        case moves.SetHouseRules():
            return _set_house_rules(state, move.house_rules)
        case moves.EndGame():
            state = replace(state, ended_early=True)
            return state, situation(state)
        case _:
            assert_never(move)


def _awaited(deal: Deal) -> list[Event]:
    if deal.turn is None or deal.phase is Phase.COUNTING:
        return []
    if deal.phase is Phase.BIDDING:
        return [events.BidAwaited(deal.turn, opening=not deal.bidder)]
    return [events.CardAwaited(deal.turn, leads=not deal.tricks[-1].cards)]


def _go_on(state: State, deal: Deal, caused: list[Event]) -> Played:
    if deal.counting and not deal.uncounted and not deal.remainder:
        counted = (events.PointsReported(player, points) for player, points in deal.points.items())
        return _finish(state, deal, [*caused, *counted])
    if state.deal.phase is Phase.BIDDING and deal.phase is not Phase.BIDDING:
        caused.append(events.Contract(deal.bidder, deal.bid))
        if deal.dealer_scores_musik:
            caused.append(events.MusikAwaited(deal.dealer))
    return replace(state, deal=deal), caused + _awaited(deal)


def _report(state: State, points: Mapping[str, int], trickless: tuple[str, ...] = ()) -> Played:
    deal = state.deal
    deal.require_bidding_over()
    check_points(deal, points)
    deal = replace(deal, counting=True, points={**deal.points, **points})
    caused: list[Event] = [events.PointsReported(player, count) for player, count in points.items()]
    deal = replace(deal, trickless=deal.trickless.difference(points).union(trickless) - {deal.bidder})
    for meld in (meld for meld in deal.melds if meld.player in deal.trickless):
        deal, struck = tricks.withdraw(deal, meld.suit)
        caused += [Refused(tricks.never_led(meld.player)), *struck]
    if not deal.uncounted and not deal.remainder:
        return _finish(state, deal, caused)
    if not deal.uncounted or deal.remainder < 0:
        miscount = f"{_miscount(deal)} Przeliczcie karty i podajcie poprawkę."
        if state.deal.counting and not points:
            raise IllegalMoveError(miscount)
        # Any of the counts may be the wrong one, so all are kept until someone corrects theirs.
        caused.append(Refused(miscount))
    return replace(state, deal=deal), caused


def check_points(deal: Deal, points: Mapping[str, int]) -> None:
    for player, count in points.items():
        deal.require_seated(player)
        if not 0 <= count <= PACK_POINTS:
            raise IllegalMoveError(
                f"Nie można mieć {count}: w kartach jest razem 120 punktów. Podaje się je bez meldunków."
            )


def _miscount(deal: Deal) -> str:
    counts = ", ".join(f"{player} {points}" for player, points in deal.points.items())
    return f"Razem wychodzi {PACK_POINTS - deal.remainder}, a w kartach jest {PACK_POINTS}: {counts}."


def _finish(state: State, deal: Deal, caused: list[Event]) -> Played:
    number = len(state.finished) + 1
    state = replace(state.with_finished(number - 1, deal), deal=new_deal(state.players, number, deal.rules))
    return state, [*caused, _scored(events.DealScored, state, number), *situation(state)]


def _scored(kind: type[events.DealScored], state: State, number: int) -> Event:
    row = state.sheet[number - 1]
    bidder, bid = row.deal.bidder, row.deal.bid
    return kind(
        state.standings, number, bidder, bid, row.outcome, row.deal.won(bidder), row.gains, state.on_barrel
    )


def _check_musik(deal: Deal, musik: Musik) -> None:
    if not deal.dealer_scores_musik:
        raise IllegalMoveError("Punkty z musika dostaje tylko rozdający w klasycznej grze we czworo.")
    if not 0 <= musik.aces <= MUSIK_CARDS - (2 if musik.meld else 0):
        raise IllegalMoveError(
            "W musiku są tylko trzy karty. Żeby zgłosić go od nowa, powiedzcie najpierw „w musiku nic”."
        )
    if musik.meld:
        deal.require_suit(musik.meld)


def _check_bomb(deal: Deal, earlier: tuple[Deal, ...]) -> None:
    if not deal.rules.classic:
        raise IllegalMoveError("Bomba jest tylko w Tysiącu klasycznym.")
    if has_bombed(deal.bidder, earlier) and not deal.rules.later_bombs:
        raise IllegalMoveError(f"Każdy ma tylko jedną bombę, a {deal.bidder} ma ją już za sobą.")


def _bomb(state: State, player: str) -> Played:
    deal = state.deal
    deal.require_bidding_over()
    _check_bomb(deal, state.finished)
    if player != deal.bidder:
        raise IllegalMoveError(f"Bombę może rzucić tylko {deal.bidder}, czyli zwycięzca licytacji.")
    if deal.begun:
        raise IllegalMoveError("Bombę rzuca się przed pierwszą lewą.")
    return _finish(state, replace(deal, bomb=True), [])


def _four_nines(state: State) -> Played:
    rules = state.deal.rules
    if not (rules.classic and rules.four_nines):
        raise IllegalMoveError("Przy tych zasadach cztery dziewiątki nie dają nowego rozdania.")
    if state.deal.begun:
        raise IllegalMoveError("Cztery dziewiątki zgłasza się przed pierwszą lewą.")
    state = replace(state, deal=new_deal(state.players, len(state.finished), rules))
    return state, [events.DealAnnulled(), *situation(state)]


def _set_house_rules(state: State, rules: HouseRules) -> Played:
    """Finished deals keep the rules that they were played by."""
    check_house_rules(rules)
    deal, changes = state.deal, rules.changes_from(state.deal.rules)
    if "classic" in changes:
        raise IllegalMoveError("Talii nie zmienia się w trakcie gry.")
    if changes.get("call_cards") and deal.begun:
        raise IllegalMoveError("Karty podaje się od pierwszej lewy. Włączcie to w następnym rozdaniu.")
    if not rules.call_cards:
        deal = replace(deal, cards=(), meld_tricks={})
    return _go_on(state, replace(deal, rules=rules), [events.TysiacRulesChanged(changes)])


def as_played(state: State, number: int) -> CorrectDeal:
    """The correction that would change nothing."""
    if not 1 <= number <= len(state.sheet):
        last = f"Ostatnie zapisane ma numer {len(state.sheet)}." if state.sheet else "Zapis jest pusty."
        raise IllegalMoveError(f"Nie ma takiego rozdania. {last}")
    deal = state.finished[number - 1]
    return CorrectDeal(number, deal.bidder, deal.bid, deal.melds, dict(deal.points), deal.musik, deal.bomb)


def _correct(state: State, move: CorrectDeal) -> Played:
    as_played(state, move.deal)
    earlier, (deal, *later) = state.finished[: move.deal - 1], state.finished[move.deal - 1 :]
    deal.require_seated(move.bidder)
    bidding.check_amount(move.bid, deal.rules)
    check_points(deal, move.points)
    for meld in move.melds:
        deal.require_seated(meld.player)
        deal.require_suit(meld.suit)
    if len({meld.suit for meld in move.melds}) < len(move.melds):
        raise IllegalMoveError("Każdy kolor melduje się w rozdaniu tylko raz.")
    if move.musik != Musik():
        _check_musik(deal, move.musik)
    deal = replace(deal, bidder=move.bidder, bid=move.bid, musik=move.musik, bomb=move.bomb)
    deal = replace(deal, melds=() if move.bomb else move.melds, points={} if move.bomb else move.points)
    deal.require_clear_of_musik(*deal.melds)
    if move.bomb:
        _check_bomb(deal, (*earlier, *later))
    elif deal.uncounted:
        raise IllegalMoveError(f"Nie wiem jeszcze, ile w kartach ma {deal.uncounted[0]}.")
    elif deal.remainder:
        raise IllegalMoveError(f"{_miscount(deal)} Poprawcie jeszcze czyjeś punkty.")
    state = state.with_finished(move.deal - 1, deal)
    return state, [_scored(events.DealCorrected, state, move.deal), *situation(state)]


TYSIAC: Game[State, Move] = Game("tysiac", Setup, moves.MOVES, PLAYERS, _TABLE, start, play)
