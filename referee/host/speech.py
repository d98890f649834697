"""Spoken or typed words into inputs: a reply to the open question, or a command after "Sędzio"."""

import re
from collections.abc import Iterable

from referee.events.common import About
from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.host.checks import Check, Unsure
from referee.host.grammar import OPEN_TEXT, Grammar
from referee.host.host import AnyHost
from referee.host.inputs import CANCEL, Garbled, GoOn, Input, Intent
from referee.host.matching import Fit
from referee.host.names import find_player

WAKE_WORD = re.compile(
    r"\W*(?:(?:no|a|o|ej|hej|halo|dobra|panie|drogi|kochany)\W+){,2}s[ęe]dzio\b\W*(?:prosz[ęe]\b\W*)?", re.I
)

_MOST_OVERHEARD = 2
"""Strays, all in other clauses, as in "nikt, kubek spadł"."""
_CALL_WITHIN = re.compile(r"\bs[ęe]dzio\b", re.IGNORECASE)
_PLEASE = re.compile(r"(?<=\w)\W+prosz[ęe]\W*$", re.IGNORECASE)
_WAY_OUT: Grammar[Intent] = Grammar(
    {lambda: CANCEL: ("(anuluj|nieważne|zostaw)", "~(mniejsza|rozmyśliłem|zapomnij)", "+o tak")}
)


def understand(host: AnyHost, text: str, typed: bool = False) -> Input | None:
    """None for words that are not addressed to the referee. A `typed` command needs no "Sędzio"."""
    fit, question = best_fit(host, text, typed)
    if fit is None:
        return Input(Garbled()) if is_call(text) else None
    return Input(fit.meaning if fit.sure else offer(fit.meaning, fit.wording), question=question)


def offer(intent: Intent, wording: str) -> Unsure:
    """A near miss: "Czy chodzi o…?"."""
    return Unsure(Check(intent, About.COMMAND, wording))


def is_call(text: str) -> bool:
    return bool(_CALL_WITHIN.search(text))


def best_fit(host: AnyHost, text: str, typed: bool = False) -> tuple[Fit[Intent] | None, int | None]:
    """With the number of the question, if it is a reply."""
    opening, called, asked = WAKE_WORD.match(text), is_call(text), host.question
    rest = _PLEASE.sub("", text[opening.end() :]) if opening else text
    replies = (*_WAY_OUT.fits(rest), *asked.prompt.replies.fits(rest)) if asked else ()
    reply = _best(host, text, (fit for fit in replies if not (called and fit.open_text)))
    plain = reply and reply.sure and reply.rank >= OPEN_TEXT
    command = (
        _best(host, text, host.script.commands(host).fits(rest)) if called or (typed and not plain) else None
    )
    if asked and reply and (command is None or reply.rank >= command.rank):
        return reply, asked.number
    return command, None


def _best(host: AnyHost, text: str, fits: Iterable[Fit[Intent]]) -> Fit[Intent] | None:
    # While the game is running, "na co się zaczyna" asks for no start.
    apt = (fit for fit in fits if host.paused or fit.meaning != GoOn() or not (fit.strays or "?" in text))
    weighed = (host.script.weigh(host, fit) for fit in apt)
    return max(filter(None, weighed), key=lambda fit: fit.rank, default=None)


def phrases(host: AnyHost) -> tuple[str, ...]:
    """All that the referee listens for now."""
    prompt = host.question.prompt if host.question else None
    replies = (*prompt.replies.phrases, *(() if prompt.due else _WAY_OUT.phrases)) if prompt else ()
    closed = (phrase for phrase in replies if not phrase.endswith((ANY_WORD, ANY_REST)))
    woken = (f"Sędzio, {phrase}" for phrase in (*host.script.commands(host).phrases, *closed, ANY_REST))
    return tuple(dict.fromkeys((*replies, *woken, *([ANY_REST] if prompt else ()))))


def is_overheard(host: AnyHost, text: str) -> bool:
    """Whether words without "Sędzio" fit a reply so loosely that they may as well be the table's talk."""
    fit, _ = best_fit(host, text)
    return fit is not None and (bool(fit.open_text) or fit.strays > _MOST_OVERHEARD or not fit.sure)


def split_speaker(line: str, players: tuple[str, ...]) -> tuple[str | None, str]:
    """The player and the rest of a line such as `Ala: tekst`. Any other line has no speaker."""
    for colon in re.finditer(":", line):
        if player := find_player(line[: colon.start()], players):
            return player, line[colon.end() :].strip()
    return None, line
