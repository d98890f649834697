"""Tysiąc by ear: picks the players' calls out of their talk, and asks about those it is unsure of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.hearing.ear import Ear, Speech
from referee.hearing.engine import ANY_REST, Hearing
from referee.host.dialogue import Remark
from referee.host.grammar import Meaning
from referee.host.listener import BREATH, Listener
from referee.host.tysiac import meaning
from referee.host.tysiac.asides import Correction, Dispute
from referee.host.tysiac.calls import Call, Kind
from referee.host.tysiac.flow import Called
from referee.host.tysiac.host import TysiacHost
from referee.host.tysiac.phrases import spoken_calls

LIKELY = 0.3
"""A call below this is not worth a question."""


class TysiacListener(Listener):
    def __init__(self, host: TysiacHost, ear: Ear, hearing: Hearing) -> None:
        super().__init__(host, ear, hearing)
        self.host = host
        self._latest: Speech | None = None
        self._doubted: Speech | None = None

    def hear_talk(self, speech: Speech) -> None:
        doubted, self._doubted = self._doubted, None
        if doubted and speech.start < doubted.end + BREATH:
            # Too soon for a reply: this is the rest of a number that was cut in two.
            speech = replace(
                speech, start=doubted.start, utterance=doubted.utterance.followed_by(speech.utterance)
            )
        self._latest = speech
        super().hear_talk(speech)

    def phrases(self) -> tuple[str, ...]:
        host = self.host
        # "Sędzio, …" already brings whatever follows a command.
        commands = (p for p in host.phrases() if p == f"Sędzio, {ANY_REST}" or not p.endswith(ANY_REST))
        calls = spoken_calls(host.state.players, host.state.deal.rules.classic)
        return (*commands, *host.questions.phrases, *calls)

    def understand(self, words: str) -> Remark | None:
        remark = self.host.understand(words)
        if remark and remark.meaning:
            return remark
        calls = self.host.calls_in(words)
        if not calls or (remark is None and any(map(self._is_talk, calls))):
            return remark
        # "Sto", "stówa" and "daję sto" must add up to one likelihood.
        return Called(Meaning("calls"), calls=tuple(map(self._plain, calls)))

    def is_addressed(self, best: Remark, remarks: Mapping[Remark, float]) -> bool:
        return remarks[best] >= LIKELY if isinstance(best, Called) else super().is_addressed(best, remarks)

    def doubt(self, remarks: Sequence[Remark]) -> None:
        if isinstance(remarks[0], Called):
            self._doubted = self._latest
            self.host.confirm(remarks[0].calls)
        else:
            super().doubt(remarks)

    def may_go_on(self, remark: Remark) -> bool:
        """Someone who is still adding up says "sześćdziesiąt… cztery"."""
        call = remark.calls[-1] if isinstance(remark, Called) else None
        return call is not None and call.kind is Kind.POINTS and call.number in range(20, 110, 10)

    def upsets(self, whole: Remark) -> bool:
        return isinstance(whole, Called)

    def _is_talk(self, call: Call) -> bool:
        host = self.host
        if host.paused or host.over:
            return True
        if isinstance(host.aside, Correction):
            return call.kind in (Kind.SUIT, Kind.CARDS, Kind.PASS, Kind.COUNT, Kind.NINES)
        if isinstance(host.aside, Dispute) and call.kind is Kind.CARDS:
            return False
        return not (host.uncovered and call.kind is Kind.SUIT) and meaning.is_talk(call, host.state.deal)

    def _plain(self, call: Call) -> Call:
        if isinstance(self.host.aside, Correction):
            return replace(call, kind=Kind.POINTS) if call.kind is Kind.NUMBER else call
        return meaning.in_context(call, self.host.state.deal)
