"""Calls become moves, with the questions that this takes: who spoke, which meld, and the count."""

from dataclasses import replace
from functools import lru_cache, partial

from referee.errors import RefereeError
from referee.events.common import About, Notice, Refused
from referee.events.tysiac import MELD_POINTS, Contract
from referee.games.game import IllegalMoveError
from referee.games.tysiac.bidding import UncoveredBidError
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import Bid
from referee.host.assent import WAYS_TO_AGREE, WAYS_TO_REFUSE
from referee.host.checks import Check
from referee.host.grammar import Grammar, Patterns
from referee.host.inputs import CANCEL, NO, YES, Intent, Reply, Verdict
from referee.host.names import name_slots
from referee.host.questions import Prompt, Topic
from referee.host.tysiac import meaning
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost, names_cards
from referee.host.tysiac.calls import Call, Calls, Kind
from referee.host.tysiac.intents import MakeCalls
from referee.polish.cards import meld_name

_AGREES: Grammar[Intent] = Grammar(
    {lambda: YES: (*WAYS_TO_AGREE, "tak, zgadza się", "~tyle (mam|wyszło)"), lambda: NO: WAYS_TO_REFUSE}
)
_IS_A_MELD: Grammar[Intent] = Grammar(
    {lambda: YES: (*WAYS_TO_AGREE, "meldunek"), lambda: NO: (*WAYS_TO_REFUSE, "(punkty|w kartach)")}
)


@lru_cache(maxsize=2)
def _who(players: tuple[str, ...]) -> Grammar[Intent]:
    patterns: Patterns[Intent] = {
        partial(Reply, Verdict.NAMES): ("(|to|ja,) {who}", "{whose}", "+ melduje meldunek punkty"),
        lambda: CANCEL: ("(nikt|niczyj)",),
    }
    return Grammar(patterns, slots=name_slots(players))


class WhoseCall(Topic, frozen=True):
    calls: Calls
    at: int
    """Which of them has no player."""
    by_ear: bool

    def ask(self, host: TysiacHost) -> TysiacHost:
        if self.at not in range(len(self.calls)):
            raise RefereeError("Nie ma takiego zgłoszenia.")
        call = self.calls[self.at]
        if call.kind in meaning.MELDS and call.suits:
            about, what = About.WHOSE_MELD, meld_name(call.suits[0])
        else:
            about, what = About.WHOSE_POINTS, "resztę" if call.number is None else str(call.number)
        options = {player: Reply(Verdict.NAMES, (player,)) for player in host.state.deal.seats}
        prompt = Prompt(
            about, f"Kto ma {what}?", options, _who(host.state.players), reminders=1, gives_up=True
        )
        return host.asking(self, prompt)

    def take(self, host: TysiacHost, reply: Reply) -> TysiacHost:
        if not reply.players:
            return host.telling(Notice("Nie zapisuję tego, bo nie wiem, czyje to."))
        calls = list(self.calls)
        calls[self.at] = replace(calls[self.at], player=reply.players[0])
        return take_calls(host, tuple(calls), self.by_ear)


class MeldOrPoints(Topic, frozen=True):
    number: int
    by_ear: bool

    def ask(self, host: TysiacHost) -> TysiacHost:
        prompt = Prompt.yes_or_no(About.CONFIRM, f"Czy to meldunek za {self.number}?", reminders=1)
        return host.asking(self, replace(prompt, replies=_IS_A_MELD))

    def take(self, host: TysiacHost, reply: Reply) -> TysiacHost:
        if reply not in (YES, NO):
            return host.telling(Notice("Nie zapisuję tego."))
        suits = tuple(suit for suit in host.state.deal.rules.suits if MELD_POINTS[suit] == self.number)
        call = Call(Kind.MELD, suits=suits) if reply == YES else Call(Kind.POINTS, number=self.number)
        return take_calls(host, (call,), self.by_ear)


class RefusedBid(Topic, frozen=True):
    """The melds named with it go with that player's next bid."""

    bid: Bid
    uncovered: bool
    """It wants only a meld, and stands as soon as one is named."""

    def ask(self, host: TysiacHost) -> TysiacHost:
        return host.asking(self, Prompt(About.MELD, "", due=True))

    def take(self, host: TysiacHost, reply: Reply) -> TysiacHost:
        return host.telling(*host.situation)

    def completing(self, call: Call, deal: Deal) -> Call:
        bid, bidding = self.bid, deal.phase is Phase.BIDDING
        if call.player not in (None, bid.player):
            return call
        if call.kind is Kind.BID:
            return replace(call, suits=tuple(dict.fromkeys((*bid.shown, *call.suits))))
        if not self.uncovered:
            return call
        suits = (
            call.suits if call.kind in (Kind.SUIT, Kind.SHOW) or (bidding and call.kind is Kind.MELD) else ()
        )
        if bidding and call.kind is Kind.POINTS and not call.suits:
            suits = tuple(suit for suit in deal.rules.suits if MELD_POINTS[suit] == call.number)
        return Call(Kind.BID, bid.player, bid.bid, (*bid.shown, *suits)) if suits else call


class Count(Topic, frozen=True):
    player: str
    remainder: int | None = None
    """Offered to the last player."""

    def ask(self, host: TysiacHost) -> TysiacHost:
        if self.remainder is None:
            return host.asking(self, Prompt(About.POINTS, f"{self.player}, ile masz?", due=True))
        message, state = f"{self.player}, zostaje {self.remainder}. Tyle masz?", host.state
        if state.deal.rules.classic and len(state.players) == 2 and not state.finished:
            message = f"Cztery odłożone karty liczy ten, kto wziął ostatnią lewę. {message}"
        return host.asking(self, Prompt(About.REMAINDER, message, {"tak": YES, "nie": NO}, _AGREES, due=True))

    def take(self, host: TysiacHost, reply: Reply) -> TysiacHost:
        if reply == YES and self.remainder is not None:
            return take_calls(host, (Call(Kind.POINTS, self.player, self.remainder),), by_ear=False)
        return Count(self.player).ask(host)


def proceed(before: TysiacHost, host: TysiacHost) -> TysiacHost:
    deal = host.state.deal
    if host.question or host.state.over or deal.phase is not Phase.COUNTING or deal.remainder < 0:
        return host
    return (
        Count(deal.turn, deal.remainder if len(deal.uncounted) == 1 else None).ask(host)
        if deal.turn
        else host
    )


def check_of(calls: Calls, by_ear: bool = True) -> Check | None:
    """None for calls that are not worth a question."""
    asked = [meaning.as_asked(call) or "" for call in calls]
    return Check(MakeCalls(calls, by_ear), About.CONFIRM, ", ".join(asked)) if all(asked) else None


def take_calls(host: TysiacHost, calls: Calls, by_ear: bool) -> TysiacHost:
    host.require_unpaused()
    if not calls:
        raise RefereeError(meaning.not_understood(host.state.deal))
    if draft := host.topic(Correction):
        return draft.adding(calls, host.state).ask(host)
    if (dispute := host.topic(Dispute)) and names_cards(calls):
        return dispute.adding(calls, host.state.deal).ask(host)
    if calls[0].kind is Kind.POINTS_OR_MELD:
        return MeldOrPoints(calls[0].number or 0, by_ear).ask(host)
    if _confirms_contract(calls, host.state.deal):
        deal = host.state.deal
        return host.telling(Contract(deal.bidder, deal.bid, deal.trump))
    unclaimed = host.question and host.question.prompt.about is About.WHOSE_MELD
    # A meld must not vanish unnoticed because the next call came before its owner's name.
    if unclaimed and not any(call.suits for call in calls):
        host = host.telling(Notice("Nie zapisuję meldunku, bo nie wiem, czyj jest."))
    return _play_calls(host, calls, by_ear)


def _confirms_contract(calls: Calls, deal: Deal) -> bool:
    call = meaning.in_context(calls[0], deal)
    repeats = (call.kind, call.number, call.suits) == (Kind.BID, deal.bid, ())
    return len(calls) == 1 and repeats and deal.phase is Phase.PLAYING and call.player in (None, deal.bidder)


def _play_calls(host: TysiacHost, calls: Calls, by_ear: bool) -> TysiacHost:
    deal, refused, named = host.state.deal, host.topic(RefusedBid), []
    if host.state.finished and not deal.bidder and calls[0].kind in (Kind.MELD, Kind.NOT_MELDED, Kind.POINTS):
        raise RefereeError(
            "Rozdanie jest już zapisane. Żeby je zmienić, powiedzcie „Sędzio, popraw ostatnie rozdanie”."
        )
    for at, call in enumerate(calls):
        call = meaning.in_context(call, deal, alone=len(calls) == 1)
        whose = meaning.with_player(refused.completing(call, deal) if refused else call, deal, by_ear)
        if whose is None:
            return WhoseCall(calls, at, by_ear).ask(host)
        named.append(whose)
    made = meaning.moves_of(tuple(named), deal)
    try:
        return host.playing(*made)
    except IllegalMoveError as error:
        bid, uncovered = made[0], isinstance(error, UncoveredBidError)
        if len(made) == 1 and isinstance(bid, Bid) and (uncovered or _shows_own_melds(bid, deal)):
            return RefusedBid(bid, uncovered).ask(host.telling(Refused(str(error))))
        raise


def _shows_own_melds(bid: Bid, deal: Deal) -> bool:
    own = all(suit in deal.rules.suits and deal.holder(suit) in (None, bid.player) for suit in bid.shown)
    return bool(bid.shown) and own and deal.phase is Phase.BIDDING and bid.player == deal.turn
