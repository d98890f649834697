"""Spoken or typed words into inputs: a reply to the open question, or a command after "Sędzio"."""

import re

from referee.hearing.engine import ANY_REST, ANY_WORD
from referee.host.grammar import Grammar
from referee.host.host import AnyHost
from referee.host.inputs import CANCEL, Garbled, Input, Intent
from referee.host.names import find_player

WAKE_WORD = re.compile(r"\W*(?:panie\s+)?s[ęe]dzio\b\W*(?:prosz[ęe]\b\W*)?", re.IGNORECASE)

_PLEASE = re.compile(r"(?<=\w)\W+prosz[ęe]\W*$", re.IGNORECASE)
_WAY_OUT: Grammar[Intent] = Grammar({lambda: CANCEL: ("(anuluj|nieważne|zostaw)",)})


def understand(host: AnyHost, text: str) -> Input | None:
    """None for words that are not addressed to the referee."""
    woken = WAKE_WORD.match(text)
    rest = _PLEASE.sub("", text[woken.end() :]) if woken else text
    asked = host.question
    if asked and (reply := _WAY_OUT.parse(rest) or asked.prompt.replies.parse(rest, open_ended=not woken)):
        return Input(reply, question=asked.number)
    return Input(host.script.commands(host).parse(rest) or Garbled()) if woken else None


def phrases(host: AnyHost) -> tuple[str, ...]:
    """All that the referee listens for now."""
    prompt = host.question.prompt if host.question else None
    replies = (*prompt.replies.phrases, *(() if prompt.due else _WAY_OUT.phrases)) if prompt else ()
    closed = (phrase for phrase in replies if not phrase.endswith((ANY_WORD, ANY_REST)))
    woken = (f"Sędzio, {phrase}" for phrase in (*host.script.commands(host).phrases, *closed, ANY_REST))
    return tuple(dict.fromkeys((*replies, *woken)))


def split_speaker(line: str, players: tuple[str, ...]) -> tuple[str | None, str]:
    """The player and the rest of a line such as `Ala: tekst`. Any other line has no speaker."""
    for colon in re.finditer(":", line):
        if player := find_player(line[: colon.start()], players):
            return player, line[colon.end() :].strip()
    return None, line
