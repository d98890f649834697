"""Picks commands and replies out of the talk at the table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.events.common import About
from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.engine import Heard, Hearing
from referee.hearing.pace import longest_saying
from referee.hearing.voicebook import VoiceBook
from referee.host import speech as language
from referee.host.checks import Check, Unsure
from referee.host.grammar import words_of
from referee.host.host import AnyHost
from referee.host.inputs import Called, Garbled, Input, Intent, Mumbled, Source
from referee.polish.vulgar import is_vulgar

Sound = Slap | Speech | Answer

SURE = 0.85
"""How likely a meaning must be, over all the phrases that have it, for the referee to act."""
ADDRESSED = 0.5
"""How likely it must be that the referee was spoken to, for it to say that it did not understand."""
OFFERED = 0.03
"""How likely a remark must be for the referee to offer it, when nothing fits better."""
BREATH = 0.8
"""Seconds of a pause within one remark, as in "Ala… pudło"."""
ATTENTION = 6.0
"""Seconds for which a bare "Sędzio" keeps the referee waiting for a command."""


@dataclass(frozen=True)
class _Caught:
    speech: Speech
    remarks: Sequence[Input]
    """What it may have been, the likeliest first."""
    sure: bool
    acknowledged: bool = False

    @property
    def remark(self) -> Input:
        return self.remarks[0]

    @property
    def is_call(self) -> bool:
        """Just "Sędzio"."""
        return self.remark.intent == Garbled() and len(words_of(self.remark.words)) == 1


def heard(intent: Intent, at: float = 0.0, question: int | None = None) -> Input:
    return Input(intent, Source.MICROPHONE, at, question)


class Listener:
    """For one ear. It only reads the host, and says what it has made out in inputs."""

    def __init__(self, ear: Ear, hearing: Hearing, voices: VoiceBook) -> None:
        self.ear, self.hearing, self.voices = ear, hearing, voices
        self._held: _Caught | None = None
        self._mumble: Speech | None = None
        self._doubted_reply_to: int | None = None

    def hear(self, host: AnyHost, sound: Sound) -> Iterator[Input]:
        """Runs on the worker, and leaves the ear alone."""
        if isinstance(sound, Speech):
            yield from self.hear_talk(host, sound)

    def wait(self, host: AnyHost) -> Iterator[Input]:
        """Runs on the clock's thread whenever the worker is idle, and recognises nothing."""
        held = self._held
        if held is None or self.ear.voice_since is not None or self.ear.now < held.speech.end + BREATH:
            return
        if not held.is_call:
            self._held = None
            yield from self._act(host, held)
        elif not held.acknowledged:
            self._held = replace(held, acknowledged=True)
            yield heard(Called())
        elif self.ear.now > held.speech.end + ATTENTION:
            self._held = None

    def holds_timer(self, host: AnyHost) -> bool:
        """Whether what is being said may have come in time."""
        return self._held is not None or (host.question is not None and self.ear.voice_since is not None)

    def letter(self, host: AnyHost) -> str | None:
        """What an open word in a phrase probably starts with."""
        return None

    def phrases(self, host: AnyHost) -> tuple[str, ...]:
        return language.phrases(host)

    def understand(self, host: AnyHost, words: str) -> Input | None:
        return language.understand(host, words)

    def with_speaker(self, host: AnyHost, remark: Input, speech: Speech) -> Input:
        """The remark with whatever its voice adds to its words."""
        return remark

    def note(self, host: AnyHost, remark: Input, speech: Speech) -> None:
        """Of a remark that is about to be acted on."""

    def is_addressed(self, best: Input, remarks: Mapping[Input, float]) -> bool:
        """Whether an unsure remark deserves a response."""
        return sum(remarks.values()) >= ADDRESSED

    def is_risky(self, host: AnyHost, remark: Input) -> bool:
        """Whether to check a remark with the table, however sure it sounded."""
        return False

    def may_go_on(self, host: AnyHost, remark: Input) -> bool:
        """Whether a few more words, after a breath, could turn the remark's meaning around."""
        return False

    def contradicts_beginning(self, whole: Input) -> bool:
        """Whether a remark with its next few words, though unsure, is reason not to act on its beginning."""
        return False

    def doubt(self, host: AnyHost, remarks: Sequence[Input]) -> Iterator[Input]:
        """Responds to what was not heard for sure. The likeliest remark comes first."""
        if question := remarks[0].question:
            again, self._doubted_reply_to = question == self._doubted_reply_to, question
            yield heard(Mumbled(again), question=question)
            return
        if isinstance(remarks[0].intent, Unsure):
            yield remarks[0]
            return
        command = next((one for one in remarks if _is_plain(one) and self.is_command(one)), None)
        if command and not is_vulgar(command.words):
            said = language.WAKE_WORD.sub("", command.words, count=1)
            yield heard(Unsure(Check(command.intent, About.COMMAND, said)))
        else:
            yield heard(Garbled())

    def is_command(self, remark: Input) -> bool:
        return remark.question is None

    def hear_talk(self, host: AnyHost, speech: Speech) -> Iterator[Input]:
        held, self._held = self._held, None
        if held:
            whole = self._make_out(host, joined(held.speech, speech))
            counts = whole and (whole.sure or held.is_call or self.contradicts_beginning(whole.remark))
            if whole and counts and not whole.is_call:
                yield from self._act(host, whole)
                return
            if not held.is_call:
                yield from self._act(host, held)
                return
        caught = self._make_out(host, speech)
        if caught is None:
            self._mumble = speech
        elif caught.is_call:
            self._held = caught
        elif not (caught.sure and self.may_go_on(host, caught.remark)):
            yield from self._act(host, caught)
        elif self._is_whole(host, caught):
            self._held = caught
        else:
            yield from self.doubt(host, caught.remarks)

    def _is_whole(self, host: AnyHost, caught: _Caught) -> bool:
        """False when more seems to have been said than was made out, in it or just before it."""
        speech, mumble = caught.speech, self._mumble
        if mumble and host.question and _may_answer(mumble, host) and speech.start < mumble.end + BREATH:
            return False
        return speech.end - speech.start < longest_saying(caught.remark.words)

    def _make_out(self, host: AnyHost, speech: Speech) -> _Caught | None:
        found = self.hearing.recogniser.hear_phrase(speech.utterance, self.phrases(host), self.letter(host))
        remarks = self._remarks(host, found, speech)
        if not remarks:
            return None
        best, *others = sorted(remarks, key=lambda remark: -remarks[remark])
        clear = remarks[best] >= SURE or (found.sure and best.words == found.text)
        likely = [best, *(remark for remark in others if remarks[remark] >= OFFERED)]
        caught = _Caught(speech, likely, clear and not self.is_risky(host, best))
        if caught.sure or self.is_addressed(best, remarks):
            return caught
        # Waiting in silence for a command costs nothing, so a faint call is enough for that.
        return replace(caught, acknowledged=True) if caught.is_call else None

    def _act(self, host: AnyHost, caught: _Caught) -> Iterator[Input]:
        if caught.sure and caught.remark.intent != Garbled():
            self.note(host, caught.remark, caught.speech)
            yield caught.remark
        else:
            yield from self.doubt(host, caught.remarks)

    def _remarks(self, host: AnyHost, found: Heard, speech: Speech) -> dict[Input, float]:
        """Phrases that mean the same add up."""
        remarks: dict[Input, float] = defaultdict(float)
        for reading in found.readings:
            remark = self.understand(host, reading.text)
            if remark and (remark.question is None or _may_answer(speech, host)):
                remark = replace(remark, source=Source.MICROPHONE, at=speech.start, words=reading.text)
                remarks[self.with_speaker(host, remark, speech)] += reading.probability
        return remarks


def _is_plain(remark: Input) -> bool:
    return not isinstance(remark.intent, Garbled | Unsure)


def joined(first: Speech, rest: Speech) -> Speech:
    return replace(rest, start=first.start, utterance=first.utterance.followed_by(rest.utterance))


def _may_answer(speech: Speech, host: AnyHost) -> bool:
    """A cheer that began before the question is no reply to it."""
    return host.question is not None and speech.start >= (host.question.since or 0.0)
