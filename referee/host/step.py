"""The host's one way in: a state and an input give a new state, and effects to carry out."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

import msgspec

from referee.errors import RefereeError
from referee.events.common import (
    About,
    Notice,
    NotUnderstood,
    Question,
    Refused,
    Score,
    Scored,
    Understood,
)
from referee.host.checks import Unsure, without_check
from referee.host.effects import Effect, Hush, Puzzled
from referee.host.finale import with_finale
from referee.host.host import AnyHost
from referee.host.inputs import (
    Called,
    Elapsed,
    Garbled,
    GoOn,
    Input,
    Line,
    MicrophoneBack,
    Mumbled,
    Reply,
    Source,
    Unclear,
    Verdict,
)
from referee.host.phones import DropPhone, OfferAddress, TrustPhones, UsePhones

LONGEST_LINE = 1000
REMINDER_SECONDS = 8.0
_TIME_PASSES = re.compile(r"\+\s*(\d{1,6}(?:[.,]\d+)?)\s*s?")


def step(host: AnyHost, given: Input) -> tuple[AnyHost, tuple[Effect, ...]]:
    """A refused input gives back the very same host. Any other is at most one step of undo."""
    opening: list[Effect] = []
    try:
        if not (parsed := _parsed(host, given)) or not _is_in_time(host, parsed):
            return host, ()
        opening += [Understood(parsed.words)] if parsed.words else []
        opening += [Hush()] if parsed.intent.interrupts else []
        after = replace(host, given=parsed)
        if isinstance(parsed.intent, Elapsed):
            after = _pass_time(after, parsed.intent)
        else:
            after = _settle(after, _obey(after))
    except RefereeError as error:
        return host, (*opening, Refused(str(error)))
    record = after.record.as_step_after(host.record)
    return replace(after, record=record, effects=()), (*opening, *after.effects)


def _tidied(typed: Any) -> Any:
    """Typed text as the host takes it, wherever it stands in a message."""
    if isinstance(typed, dict):
        return {name: _tidied(field) for name, field in typed.items()}
    if not isinstance(typed, str):
        return [_tidied(each) for each in typed] if isinstance(typed, list | tuple) else typed
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(text) > LONGEST_LINE or not text.isprintable():
        raise RefereeError("Nie umiem odczytać tego wiersza: jest za długi albo ma dziwne znaki.")
    return text


def _parsed(host: AnyHost, given: Input) -> Input | None:
    if given.source in (Source.PAGE, Source.PHONE):
        fields = _tidied(msgspec.to_builtins(given.intent))
        given = replace(given, intent=msgspec.convert(fields, type(given.intent)))
    if not isinstance(given.intent, Line):
        return given
    line = _tidied(given.intent.text)
    if not host.aloud and (passes := _TIME_PASSES.fullmatch(line)):
        return replace(given, intent=Elapsed(float(passes[1].replace(",", "."))), question=None)
    read = host.script.read(host, line) if line else None
    if read is None:
        return None
    # A line from the page says which question its writer saw. The terminal's lines come in order.
    question = given.question if read.question and given.source is Source.PAGE else read.question
    return replace(read, source=given.source, at=given.at, question=question)


def _is_in_time(host: AnyHost, given: Input) -> bool:
    """A reply never answers another question than the one that it was given to."""
    if given.question is None and not isinstance(given.intent, Reply):
        return True
    if host.question and host.question.number == given.question:
        return True
    if given.source in (Source.MICROPHONE, Source.PHONE):
        return False  # Someone else was quicker, so nothing needs saying.
    now = f" Teraz pytam: {host.question.prompt.message}" if host.question else ""
    raise RefereeError(f"To była odpowiedź na wcześniejsze pytanie, więc jej nie liczę.{now}")


def _obey(host: AnyHost) -> AnyHost:
    match intent := host.given.intent:
        case Called():
            return host.telling(Notice("Słucham."))
        case Garbled():
            return host.telling(NotUnderstood())
        case Mumbled():
            advice = "Wpiszcie odpowiedź na stronie." if intent.again else "Powtórzcie, proszę."
            return host.telling(Question(About.AGAIN, f"Nie dosłyszałem. {advice}"))
        case UsePhones() | TrustPhones() | DropPhone() | OfferAddress():
            return host.telling(intent)
        case Unclear():
            return host.telling(Puzzled())
        case Unsure():
            return intent.check.ask(host)
        case MicrophoneBack():
            host = host.telling(Notice("Znów was słyszę."))
            return host.obeying(GoOn()) if intent.go_on else host
        case _:
            return without_check(host, intent).obeying(intent)


def _settle(before: AnyHost, host: AnyHost) -> AnyHost:
    """Whatever the input was, the table learns of a new score and of the question that is now open."""
    if host.record is not before.record:
        told = [event.standings for event in host.effects[len(before.effects) :] if isinstance(event, Scored)]
        if (told[-1] if told else before.state.standings) != host.state.standings:
            host = host.telling(Score(host.state.standings))
    host = with_finale(before, host.script.proceed(before, host))
    if host.question and host.question.since is None:
        prompt = host.question.prompt
        host = host.with_question(since=host.now, waited=0.0)
        return host.telling(prompt.event) if prompt.message else host
    return host


def _pass_time(host: AnyHost, elapsed: Elapsed) -> AnyHost:
    seconds = elapsed.seconds
    if host.aloud and host.given.source is not Source.CLOCK:
        raise RefereeError("Czasu nie da się teraz przestawić.")
    host = replace(host, now=host.now + seconds)
    if host.paused or not elapsed.counts:
        return host
    while host.seconds_left is not None and not host.question:
        if seconds < host.seconds_left - 1e-6:
            return replace(host, seconds_left=host.seconds_left - seconds)
        seconds -= host.seconds_left
        host = _settle(host, host.script.time_up(replace(host, seconds_left=None)))
    # Typists see the question in front of them, and need no reminder.
    return _wait_for_reply(host, seconds) if host.aloud else host


def _wait_for_reply(host: AnyHost, seconds: float) -> AnyHost:
    if (asked := host.question) is None:
        return host
    if asked.waited + seconds >= REMINDER_SECONDS:
        if asked.reminded < asked.prompt.reminders:
            return _settle(host, host.with_question(since=None, reminded=asked.reminded + 1))
        if asked.prompt.gives_up:
            return _settle(host, host.obeying(Reply(Verdict.SILENCE)))
    return host.with_question(waited=asked.waited + seconds)
