"""Calls become moves, with the questions that this takes: who spoke, what was said, and the count."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from referee.errors import RefereeError
from referee.events.common import Event, Notice, Question
from referee.events.tysiac import MELD_POINTS, MeldShown
from referee.games.game import IllegalMoveError
from referee.games.record import Record
from referee.games.tysiac import moves, rules
from referee.games.tysiac.bidding import UncoveredBidError
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.moves import Bid, Move
from referee.games.tysiac.state import State
from referee.host.dialogue import NO, YES, YES_OR_NO, Asking, Handler, Remark
from referee.host.grammar import Grammar, Meaning
from referee.host.host import Host
from referee.host.names import name_slots
from referee.host.stage import Stage
from referee.host.tysiac import meaning
from referee.host.tysiac.asides import Correction, Dispute
from referee.host.tysiac.calls import Call, Calls, Kind
from referee.polish.cards import meld_name

TysiacRecord = Record[State, Move]

_CANCEL = ("(anuluj|nieważne|zostaw)",)
_NO_REPLIES = Grammar({})
_ASIDE_REPLIES = {
    Dispute: Grammar({"cancel": _CANCEL}),
    Correction: Grammar({"cancel": _CANCEL, "ready": ("(gotowe|to wszystko|zapisz)",)}),
}
_REMAINDER_REPLIES = Grammar({"yes": (*YES, "tak, zgadza się"), "no": NO})


@dataclass(frozen=True)
class Called(Remark):
    """Calls that were heard, as opposed to typed."""

    calls: Calls = ()


class TysiacFlow(Host[State, Move]):
    def __init__(self, record: TysiacRecord, stage: Stage, resumed: bool = False) -> None:
        super().__init__(record, stage, resumed)
        self.aside: Dispute | Correction | None = None
        self.uncovered: Bid | None = None
        """A bid just refused for want of a meld, which stands as soon as one is named."""
        self._interrupted: tuple[Asking, Asking | None] | None = None
        """A question about one call, and the question that it interrupts."""
        self._who = Grammar(
            {"who": ("(|to|ja,) {who}", "{whose}"), "nobody": ("(nikt|niczyj)", *_CANCEL)},
            name_slots(self.state.players),
        )

    def situation(self) -> list[Event]:
        return rules.situation(self.state)

    def end_move(self) -> Move:
        return moves.EndGame()

    def drop_unfinished(self) -> bool:
        held = self.aside is not None or self._asking_about_call
        self.aside = self.uncovered = None
        return held

    def proceed(self) -> None:
        deal = self.state.deal
        if self.aside:
            give_up = self.leave_aside if isinstance(self.aside, Dispute) else None
            replies = _ASIDE_REPLIES[type(self.aside)]
            self.ask(
                Asking(
                    self.aside.question,
                    replies,
                    self._take_aside_reply,
                    give_up,
                    reminders=int(bool(give_up)),
                )
            )
        elif deal.phase is Phase.COUNTING and deal.turn and deal.remainder >= 0 and not self.state.over:
            if len(deal.uncounted) == 1:
                self._offer_remainder(deal.turn, deal.remainder)
            else:
                self._ask_for_points(deal.turn)

    def obey(self, remark: Remark) -> None:
        if not isinstance(remark, Called):
            super().obey(remark)
        elif remark.calls[0].kind in (Kind.BOMB, Kind.NINES) and not self.aside:
            self.confirm(remark.calls)  # "Bomba!" is also a cheer, and either call ends the deal.
        else:
            with self.refusing():
                self.take(remark.calls, by_ear=True)

    def take(self, calls: Calls, by_ear: bool = False) -> None:
        self.require_unpaused()
        self.stage.hush()
        self._drop_call_question(calls)
        if isinstance(self.aside, Correction):
            self.aside = self.aside.adding(calls)
            self.proceed()
        elif self.aside and all(call.kind in (Kind.CARDS, Kind.TRUMP) for call in calls):
            self.judge(self.aside.adding(calls))
        else:
            self._play_calls(calls, by_ear)

    def confirm(self, calls: Calls) -> None:
        """Asks whether that is what was said. Silence means that it was talk."""

        def take(reply: Meaning) -> None:
            if reply.intent == "yes":
                self.take(calls, by_ear=True)
            else:
                self.stage.tell(Notice("Proszę powtórzyć."))

        asked = [meaning.as_asked(call) or "" for call in calls]
        if all(asked):
            self._drop_call_question(calls)
            question = Question("confirm", f"Czy {', '.join(asked)}?", ("tak", "nie"))
            self._ask_about_call(question, YES_OR_NO, take)

    def judge(self, dispute: Dispute) -> None:
        verdict = dispute.verdict
        self.aside = None if verdict else dispute
        self.announce(*([verdict] if verdict else []))

    def finish_correction(self, correction: Correction) -> None:
        """One that the rules refuse stays open."""
        events = self.record.play(correction.move)
        self.aside = self.uncovered = None
        self.announce(*events)

    def leave_aside(self) -> None:
        self.aside = None
        self.announce(Notice("Niczego nie zmieniam."))

    def _take_aside_reply(self, reply: Meaning) -> None:
        if reply.intent == "ready" and isinstance(self.aside, Correction):
            self.finish_correction(self.aside)
        else:
            self.leave_aside()

    def _play_calls(self, calls: Calls, by_ear: bool) -> None:
        deal, named = self.state.deal, []
        of_last_deal = calls[0].kind in (Kind.MELD, Kind.NOT_MELDED, Kind.POINTS)
        if self.state.finished and not deal.bidder and of_last_deal:
            raise RefereeError(
                "Rozdanie jest już zapisane. Żeby je zmienić, powiedzcie „Sędzio, popraw ostatnie rozdanie”."
            )
        for at, call in enumerate(calls):
            call = self._covering(meaning.in_context(call, deal, alone=len(calls) == 1))
            if (whose := meaning.with_player(call, deal, by_ear)) is None:
                self._ask_who(calls, at, by_ear)
                return
            named.append(whose)
        made = meaning.moves_of(tuple(named), deal)
        try:
            events = self.record.rewrite(len(self.record.moves), made)
        except IllegalMoveError as error:
            if len(made) == 1 and isinstance(made[0], Bid):
                self._keep_from_refused(made[0], isinstance(error, UncoveredBidError))
            raise
        self.aside = self.uncovered = None
        self.announce(*(event for caused in events for event in caused))

    def _covering(self, call: Call) -> Call:
        """A meld named right after a refused bid completes that bid."""
        bid, deal = self.uncovered, self.state.deal
        if bid and deal.phase is Phase.BIDDING and call.kind is Kind.POINTS and not call.suits:
            worth = tuple(suit for suit in deal.rules.suits if MELD_POINTS[suit] == call.number)
            call = Call(Kind.SHOW, call.player, suits=worth) if worth else call
        announced = call.kind is Kind.MELD and deal.phase is not Phase.BIDDING
        names_meld = call.kind in (Kind.SUIT, *meaning.MELDS) and call.suits and not announced
        if bid and names_meld and call.player in (None, bid.player):
            return Call(Kind.BID, bid.player, bid.bid, (*bid.shown, *call.suits))
        return call

    def _keep_from_refused(self, bid: Bid, uncovered: bool) -> None:
        """The table has seen the meld, whatever became of the bid."""
        self.uncovered = bid if uncovered else None
        if bid.shown and bid.player == self.state.deal.turn:
            with suppress(IllegalMoveError):
                events = self.record.play(moves.ShowMelds(bid.player, bid.shown))
                self.stage.tell(*(event for event in events if isinstance(event, MeldShown)))

    def _ask_who(self, calls: Calls, at: int, by_ear: bool) -> None:
        call = calls[at]

        def take(reply: Meaning) -> None:
            if reply.values:
                self.take((*calls[:at], replace(call, player=reply.values[0]), *calls[at + 1 :]), by_ear)
            else:
                skip()

        def skip() -> None:
            self.stage.tell(Notice("Nie zapisuję tego, bo nie wiem, czyje to."))

        if call.kind in meaning.MELDS:
            about, what = "whose_meld", meld_name(call.suits[0])
        else:
            about, what = "whose_points", "resztę" if call.number is None else str(call.number)
        question = Question(about, f"Kto ma {what}?", self.state.deal.seats)
        self._ask_about_call(question, self._who, take, skip, reminders=1)

    def _ask_about_call(
        self,
        question: Question,
        replies: Grammar,
        take: Handler,
        give_up: Callable[[], None] = lambda: None,
        reminders: int = 0,
    ) -> None:
        before = self.asking

        def replied(reply: Meaning) -> None:
            self.asking = before
            take(reply)

        def ignored() -> None:
            self.asking = before
            give_up()

        self._interrupted = Asking(question, replies, replied, ignored, reminders), before
        self.ask(self._interrupted[0])

    @property
    def _asking_about_call(self) -> bool:
        return self._interrupted is not None and self.asking is self._interrupted[0]

    def _drop_call_question(self, superseded_by: Calls) -> None:
        if not (self._interrupted and self._asking_about_call):
            return
        asked, self.asking = self._interrupted
        # A meld must not vanish unnoticed because the next call came before its owner's name.
        if asked.question.about == "whose_meld" and not any(call.suits for call in superseded_by):
            self.stage.tell(Notice("Nie zapisuję meldunku, bo nie wiem, czyj jest."))

    def _ask_for_points(self, player: str) -> None:
        self.ask(Asking(Question("points", f"{player}, ile masz?"), _NO_REPLIES, lambda _: None, reminders=0))

    def _offer_remainder(self, player: str, points: int) -> None:
        def take(reply: Meaning) -> None:
            if reply.intent == "yes":
                self.take((Call(Kind.POINTS, player, points),))
            else:
                self._ask_for_points(player)

        message = f"{player}, zostaje {points}. Tyle masz?"
        if self.state.deal.rules.classic and len(self.state.players) == 2 and not self.state.finished:
            message = f"Cztery odłożone karty liczy ten, kto wziął ostatnią lewę. {message}"
        question = Question("remainder", message, ("tak", "nie"))
        self.ask(Asking(question, _REMAINDER_REPLIES, take, reminders=0))
