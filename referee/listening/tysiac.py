"""Tysiąc by ear: picks the players' calls out of their talk, and asks about those it is unsure of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import ANY_REST, Hearing
from referee.hearing.voicebook import VoiceBook
from referee.host.checks import Unsure
from referee.host.inputs import Input, Unclear
from referee.host.speech import is_call
from referee.host.tysiac import commands, meaning
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost
from referee.host.tysiac.calls import Call, Calls, Kind
from referee.host.tysiac.flow import RefusedBid, check_of
from referee.host.tysiac.intents import MakeCalls
from referee.listening.callers import Callers
from referee.listening.listener import BREATH, Listener, heard, joined
from referee.listening.tysiac_phrases import spoken_calls

LIKELY = 0.3
"""A call below this is not worth a question."""


class TysiacListener(Listener):
    def __init__(self, ear: Ear, hearing: Hearing, voices: VoiceBook) -> None:
        super().__init__(ear, hearing, voices)
        self._latest: Speech | None = None
        self._doubted: Speech | None = None
        self._callers = Callers(hearing, voices)

    def wait(self, host: TysiacHost) -> Iterator[Input]:
        self._callers.follow(host)
        yield from super().wait(host)

    def hear_talk(self, host: TysiacHost, speech: Speech) -> Iterator[Input]:
        self._callers.follow(host)
        doubted, self._doubted = self._doubted, None
        if doubted and speech.start < doubted.end + BREATH:
            speech = joined(doubted, speech)  # Too soon for a reply: it is the rest of a number cut in two.
        self._latest = speech
        yield from super().hear_talk(host, speech)

    def phrases(self, host: TysiacHost) -> tuple[str, ...]:
        # "Sędzio, …" already brings whatever follows a command.
        woken = (p for p in super().phrases(host) if p == f"Sędzio, {ANY_REST}" or not p.endswith(ANY_REST))
        calls = spoken_calls(host.state.players, host.state.deal.rules.classic)
        return (*woken, *commands.inquiries(host.state.players).phrases, *calls, ANY_REST)

    def understand(self, host: TysiacHost, words: str) -> Input | None:
        remark = commands.understand(host, words)
        if not (remark and (calls := _calls(remark))):
            return remark
        if not is_call(words) and any(_is_talk(host, call) for call in calls):
            return None
        # "Sto", "stówa" and "daję sto" must add up to one likelihood.
        return Input(MakeCalls(tuple(_plain(host, call) for call in calls), by_ear=True))

    def with_speaker(self, host: TysiacHost, remark: Input, speech: Speech) -> Input:
        if not (calls := _calls(remark)):
            return remark
        return replace(
            remark, intent=MakeCalls(self._callers.named(host, calls, speech.utterance), by_ear=True)
        )

    def note(self, host: TysiacHost, remark: Input, speech: Speech) -> None:
        if calls := _calls(remark):
            self._callers.note(host, calls, speech.utterance)

    def is_addressed(self, best: Input, remarks: Mapping[Input, float]) -> bool:
        return remarks[best] >= LIKELY if _calls(best) else super().is_addressed(best, remarks)

    def is_command(self, remark: Input) -> bool:
        return super().is_command(remark) and not _calls(remark)

    def is_risky(self, host: TysiacHost, remark: Input) -> bool:
        """Each of these ends the deal, and "Bomba!" is also a cheer."""
        return any(call.kind in (Kind.BOMB, Kind.NINES) for call in _calls(remark)) and not host.topic(
            Correction
        )

    def doubt(self, host: TysiacHost, remarks: Sequence[Input]) -> Iterator[Input]:
        if not (calls := _calls(remarks[0])):
            yield from super().doubt(host, remarks)
            return
        self._doubted = self._latest
        check = check_of(calls)
        yield heard(Unsure(check) if check else Unclear())

    def may_go_on(self, host: TysiacHost, remark: Input) -> bool:
        """Someone who is still adding up says "sześćdziesiąt… cztery"."""
        return any(
            call.kind is Kind.POINTS and call.number in range(20, 110, 10) for call in _calls(remark)[-1:]
        )

    def contradicts_beginning(self, whole: Input) -> bool:
        return bool(_calls(whole))


def _calls(remark: Input) -> Calls:
    return remark.intent.calls if isinstance(remark.intent, MakeCalls) else ()


def _is_talk(host: TysiacHost, call: Call) -> bool:
    if host.paused or commands.is_over(host):
        return True
    if host.topic(Correction):
        return call.kind in (Kind.SUIT, Kind.CARDS, Kind.PASS, Kind.COUNT, Kind.NINES)
    refused = host.topic(RefusedBid)
    if (host.topic(Dispute) and call.kind is Kind.CARDS) or (
        refused and refused.uncovered and call.kind is Kind.SUIT
    ):
        return False
    return meaning.is_talk(call, host.state.deal)


def _plain(host: TysiacHost, call: Call) -> Call:
    if host.topic(Correction):
        return replace(call, kind=Kind.POINTS) if call.kind is Kind.NUMBER else call
    return meaning.in_context(call, host.state.deal)
