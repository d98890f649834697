"""Tysiąc's commands and typed lines."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from referee.errors import RefereeError
from referee.events.common import About
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.moves import HouseRules
from referee.host import any_game, inputs, speech
from referee.host.grammar import CLEAN, OPEN_TEXT, Grammar, Patterns, Slot, words_of
from referee.host.inputs import Garbled, Input, Intent
from referee.host.names import name_slots
from referee.host.tysiac import house_rules, meaning
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost
from referee.host.tysiac.calls import Calls, read_calls
from referee.host.tysiac.intents import Inquire, MakeCalls, OpenCorrection, OpenDispute
from referee.polish.numerals import in_words, ordinal

_INQUIRIES: Patterns[Intent] = {
    partial(Inquire, "turn"): ("czyja (|teraz) kolej", "czyj (|teraz) ruch", "kto (teraz|licytuje|wychodzi)"),
    partial(Inquire, "trump"): ("co jest (|teraz) atutem", "jaki (|jest) atut", "co jest atu"),
    inputs.TellScore: ("(jaki|jaki jest) wynik",),
    partial(Inquire, "lacking"): ("ile (mi|mi jeszcze|nam|) brakuje", "ile brakuje ({whom}|do tysiąca)"),
    partial(Inquire, "contract"): ("(kto gra|za ile gramy|ile gram|jaka stawka)",),
    partial(Inquire, "dealer"): ("kto (rozdaje|rozdawał)",),
}
"""Answered without "Sędzio" too, since they change nothing."""

_REPLY_FIRST = re.compile(r"^(?:nie|tak) ?[,.!]", re.IGNORECASE)
"""In "nie, 75" the number is the whole answer."""
_LAST = -1


def commands(host: TysiacHost) -> Grammar[Intent]:
    return _commands(host.state.players, host.state.deal.rules.classic)


@lru_cache(maxsize=2)
def inquiries(players: tuple[str, ...]) -> Grammar[Intent]:
    return Grammar(_INQUIRIES, slots=name_slots(players))


@lru_cache(maxsize=2)
def _commands(players: tuple[str, ...], classic: bool) -> Grammar[Intent]:
    def calls(text: str) -> Calls | None:
        return read_calls(text, players, HouseRules(classic)) or (None if text else ())

    own: Patterns[Intent] = {
        lambda text="": OpenDispute(calls(text)): (
            "(kto bierze|kto bierze lewę|kto wziął lewę|czyja lewa|spór) (|…)",
        ),
        lambda deal=_LAST, text="": OpenCorrection(None if deal == _LAST else deal, calls(text)): (
            "popraw (rozdanie {deal}|{deal} rozdanie|rozdanie|zapis|wynik)",
            "(popraw|popraw rozdanie|popraw rozdanie nr|w rozdaniu) {typed_deal} …",
            "(popraw|w) {typed_deal} (rozdanie|rozdaniu) …",
            "popraw rozdanie nr {typed_deal}",
        ),
        inputs.Undo: ("(źle usłyszałeś|przesłyszałeś się|pomyłka)",),
    }
    slots = {**name_slots(players), **house_rules.SLOTS, **_deal_slots(), "count": any_game.COUNT}
    return Grammar(any_game.COMMANDS, _INQUIRIES, own, house_rules.COMMANDS, slots=slots)


def _deal_slots() -> dict[str, Slot]:
    spoken = {form: n for n in range(1, 41) for form in (ordinal(n), f"numer {in_words(n)}")}
    spoken |= {"ostatnie": _LAST, "poprzednie": _LAST}
    written = {form: n for n in range(1000) for form in (str(n), f"numer {n}", in_words(n))}
    written |= {ordinal(n, locative=True): n for n in range(1, 100)} | {"ostatnim": _LAST}
    return {"deal": Slot(spoken, written), "typed_deal": Slot({}, written | spoken)}


def understand(host: TysiacHost, text: str) -> Input | None:
    fit, _ = speech.best_fit(host, text)
    if not (fit and fit.rank >= OPEN_TEXT + CLEAN) and calls_in(host, text):
        return Input(Garbled()) if speech.is_call(text) else None
    if said := speech.understand(host, text):
        return said
    asked = inquiries(host.state.players).parse(text)
    return Input(asked) if asked else None


def calls_in(host: TysiacHost, text: str, speaker: str | None = None) -> Calls:
    deal = host.state.deal
    if host.question and host.question.prompt.about in (About.REMAINDER, About.CONFIRM):
        text = _REPLY_FIRST.sub("", text)
    bidding = deal.phase is Phase.BIDDING and not host.topic(Correction)
    return read_calls(text, host.state.players, deal.rules, speaker, bidding)


def is_over(host: TysiacHost) -> bool:
    return host.state.over and not (host.topic(Correction) or host.topic(Dispute))


def read(host: TysiacHost, line: str) -> Input | None:
    """A call may follow "Sędzio" too, and a typed command needs none."""
    speaker, text = speech.split_speaker(line, host.state.players)
    means_self = speaker and words_of(text) in (("ja",), ("to", "ja"), ("moj",))
    said = understand(host, speaker if speaker and means_self else text)
    if said and said.intent != Garbled():
        return replace(said, player=speaker)
    if calls := calls_in(host, text, speaker):
        return None if is_over(host) else Input(MakeCalls(calls), player=speaker)
    if command := commands(host).parse(text):
        return Input(command, player=speaker)
    if said or is_over(host):
        return said
    if not speaker and (stranger := re.match(r"([^:\d]+):", text)):
        players = ", ".join(host.state.players)
        raise RefereeError(f"Nie ma gracza o imieniu {stranger[1].strip()}. Grają: {players}.")
    raise RefereeError(meaning.not_understood(host.state.deal))
