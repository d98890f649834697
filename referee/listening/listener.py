"""Picks commands and replies out of the talk at the table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.events.common import About
from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.engine import ANY_REST, Heard, Hearing
from referee.hearing.pace import longest_saying
from referee.hearing.utterance import PHONE
from referee.hearing.voicebook import VoiceBook
from referee.host import speech as language
from referee.host.checks import Check, Unsure
from referee.host.grammar import words_of
from referee.host.host import AnyHost
from referee.host.inputs import Called, Garbled, Input, Intent, Mumbled, Source, Unclear
from referee.listening.streams import Streams
from referee.polish.inflection import name_forms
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
LONGEST_REPLY = 3.0
"""Seconds. Longer speech that is not made out is taken for talk."""
MOST_SOUNDS = 3
"""For replies that were not made out, each time that a question is put."""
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
        self.streams = Streams()
        """The evening's, once `Ears` has set it."""
        self._held: _Caught | None = None
        self._mumble: Speech | None = None
        self._missed: Speech | None = None
        self._owned_up: list[tuple[int, float | None]] = []
        self._doubted_reply_to: int | None = None

    def hear(self, host: AnyHost, sound: Sound) -> Iterator[Input]:
        """Runs on the worker, and leaves the ear alone.

        An answer may be heard before it is over. Its inputs are then dropped, and the whole one follows.
        """
        if isinstance(sound, Speech):
            yield from self.hear_talk(host, sound)

    def hear_from_phone(self, host: AnyHost, speech: Speech) -> Iterator[Input]:
        """What it is allowed to mean is for the phones to say."""
        caught, player = self._make_out(host, speech), speech.utterance.source.removeprefix(PHONE)
        remark = caught.remark if caught and caught.sure else Input(Unclear())
        yield replace(remark, source=Source.PHONE, player=player)

    def prepare(self, host: AnyHost, speech: Speech) -> Iterator[Input]:
        """Runs on the worker before a reply is surely over. The utterance keeps what the model made of it."""
        self.hearing.recogniser.hear_phrase(speech.utterance, self.phrases(host), self.letter(host))
        yield from ()

    def wait(self, host: AnyHost) -> Iterator[Input]:
        """Runs on the clock's thread whenever the worker is idle, and recognises nothing."""
        yield from self._own_up(host)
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

    def _own_up(self, host: AnyHost) -> Iterator[Input]:
        """What may have been a reply gets a sound once the table is quiet. A debate gets only a few."""
        missed, asked = self._missed, host.question
        if missed is None or self.ear.voice_since is not None or self.ear.now < missed.end + BREATH:
            return
        self._missed = None
        if asked and _may_answer(missed, host) and missed.end - missed.start <= LONGEST_REPLY:
            put = asked.number, asked.since
            self._owned_up = [*(one for one in self._owned_up if one == put), put]
            if len(self._owned_up) <= MOST_SOUNDS:
                yield heard(Unclear(), question=asked.number)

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
        held, self._held, self._missed = self._held, None, None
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
            self._mumble = self._missed = speech
        elif caught.is_call:
            self._held = caught
        elif not (caught.sure and self.may_go_on(host, caught.remark)):
            yield from self._act(host, caught)
        elif self._is_whole(host, caught):
            self._held = caught
        else:
            yield from self.doubt(host, caught.remarks)

    def has_heard_talk(self, since: float) -> bool:
        """Of the table's own, as opposed to words for the referee."""
        return self._mumble is not None and self._mumble.end > since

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
        for text, probability in self._readings(host, found, speech):
            remark = self.understand(host, text)
            if remark and (remark.question is None or _may_answer(speech, host)):
                remark = replace(remark, source=Source.MICROPHONE, at=speech.start, words=text)
                remarks[self.with_speaker(host, remark, speech)] += probability
        return remarks

    def _readings(self, host: AnyHost, found: Heard, speech: Speech) -> Iterator[tuple[str, float]]:
        """What the phrases lack of certainty goes to the transcript: it may be in the table's own words."""
        written = {words_of(text): text for text in found.transcripts}
        listed = self.phrases(host) if written else ()
        free = next(iter(found.transcripts), "")
        readings = [
            replace(one, probability=one.probability / 2) if _drops_a_name(host, free, one.text) else one
            for one in found.readings
        ]
        for reading in readings:
            is_free = language.is_call(reading.text) and reading.text not in listed
            yield (
                written.get(words_of(reading.text), reading.text) if is_free else reading.text,
                reading.probability,
            )
        if (
            ANY_REST not in listed
            or language.is_call(free)
            or speech.end - speech.start >= longest_saying(free)
        ):
            return
        if all(words_of(free) != words_of(one.text) for one in found.readings) and not language.is_overheard(
            host, free
        ):
            yield free, 1 - sum(reading.probability for reading in readings)


def _drops_a_name(host: AnyHost, transcript: str, phrase: str) -> bool:
    """ "U Ani jest czterdzieści" sounds much like "mam czterdzieści", and is about someone else."""
    said, kept = words_of(transcript), words_of(phrase)
    names = {word for player in host.state.players for form in name_forms(player) for word in words_of(form)}
    return len(said) > len(kept) and not names.isdisjoint(said) and names.isdisjoint(kept)


def _is_plain(remark: Input) -> bool:
    return not isinstance(remark.intent, Garbled | Unsure)


def joined(first: Speech, rest: Speech) -> Speech:
    return replace(rest, start=first.start, utterance=first.utterance.followed_by(rest.utterance))


def _may_answer(speech: Speech, host: AnyHost) -> bool:
    """A cheer that began before the question is no reply to it."""
    return host.question is not None and speech.start >= (host.question.since or 0.0)
