"""Tysiąc's commands and typed lines."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from referee.errors import RefereeError
from referee.events.common import About
from referee.events.tysiac import MELD_POINTS
from referee.games.tysiac.deal import Deal, Phase
from referee.games.tysiac.moves import HouseRules
from referee.host import any_game, inputs, speech
from referee.host.checks import Unsure
from referee.host.grammar import CLOSED, OPEN_TEXT, Grammar, Patterns, Slot, fold, words_of
from referee.host.inputs import Input, Intent
from referee.host.names import name_slots
from referee.host.tysiac import house_rules, meaning
from referee.host.tysiac.asides import Correction, Dispute, TysiacHost
from referee.host.tysiac.calls import Call, Calls, Kind, read_calls
from referee.host.tysiac.flow import check_of
from referee.host.tysiac.gist import gist
from referee.host.tysiac.intents import Inquire, MakeCalls, OpenCorrection, OpenDispute
from referee.host.tysiac.words import read_words
from referee.polish.numerals import in_words, ordinal

_INQUIRIES: Patterns[Intent] = {
    partial(Inquire, "turn"): (
        "czyja (|teraz) kolej",
        "czyj (|teraz) ruch",
        "kto (teraz|licytuje|wychodzi)",
        "~(kto mówi|kto zaczyna|kto następny|na kogo czekamy|na kogo kolej|moja kolej|teraz ja|kto rzuca)",
        "~ja teraz (mówię|licytuję|wychodzę)",
        "+ licytacja pierwszy",
    ),
    partial(Inquire, "trump"): (
        "co jest (|teraz) atutem",
        "jaki (|jest) atut",
        "co jest (atu|trumfem)",
        "~(który|czy|co|mamy|przypomnij|jest) atut",
        "~(co|jaki kolor) (rządzi|bije|meldowano)",
        "+ kolor",
    ),
    inputs.TellScore: ("(jaki|jaki jest) wynik", "~(kto prowadzi|ile punktów|jak stoimy|ile kto ma)"),
    partial(Inquire, "lacking"): (
        "ile (mi|mi jeszcze|nam|) brakuje",
        "ile brakuje ({whom}|do tysiąca)",
        "+ punktów wygranej końca",
    ),
    partial(Inquire, "contract"): (
        "(kto gra|za ile gramy|ile gram|jaka stawka)",
        "~ile (ugrać|na stole|stawka|licytacja|wylicytował|licytowałem|zalicytowane|dał|gra|stoi|przebić)",
        "~ile (było|jest)",
        "~(na czym stanęło|na ilu stanęło|po ile|kto wygrał licytację|ostatnia stawka|przypomnij stawkę)",
        "~jaka (oferta|licytacja|odzywka)",
        "+ punktów najwyższa licytacja musi wynosi ostatnio",
    ),
    partial(Inquire, "dealer"): (
        "kto (rozdaje|rozdawał)",
        "~(czyje rozdanie|czyja kolej rozdawać)",
        "+ karty",
    ),
    partial(Inquire, "cards"): (
        "(po|) ile kart (|rozdać)",
        "~(ile|jak) rozdać",
        "~ile na rękę",
        "+ musik każdy dostaje",
    ),
    partial(Inquire, "worths"): (
        "ile jest wart meldunek",
        "~ile (wart|za|daje|liczy|punktów) (meldunek|as|król|dama|walet|para)",
        "~(ile wart|wartości)",
    ),
    partial(Inquire, "deal"): ("które (|to) rozdanie", "~która runda"),
}
"""Answered without "Sędzio" too, since they change nothing."""

_REPLY_FIRST = re.compile(r"^(?:nie|tak) ?[,.!]", re.IGNORECASE)
"""In "nie, 75" the number is the whole answer."""
_COUNTING = re.compile("punkt|pkt|kart|ocz|lew|wzi|zebra|zdoby|ugra|zbiera|naliczy|wyszlo|wychodzi|u mnie")
_AND = re.compile(r"\b(i|oraz|plus|z)\b|\+")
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
        inputs.Undo: (
            "(źle usłyszałeś|przesłyszałeś się|pomyłka)",
            "~(pomyliłem|źle policzyłem|źle powiedziałem|źle zapisałeś|źle podałem|skreśl to)",
            "+ liczeniu punkty ostatni",
        ),
    }
    slots = {**name_slots(players), **house_rules.SLOTS, **_deal_slots(), "count": any_game.COUNT}
    return Grammar(any_game.COMMANDS, _INQUIRIES, own, house_rules.COMMANDS, slots=slots)


def _deal_slots() -> dict[str, Slot]:
    spoken = {form: n for n in range(1, 41) for form in (ordinal(n), f"numer {in_words(n)}")}
    spoken |= {"ostatnie": _LAST, "poprzednie": _LAST}
    written = {form: n for n in range(1000) for form in (str(n), f"numer {n}", in_words(n))}
    written |= {ordinal(n, locative=True): n for n in range(1, 100)} | {"ostatnim": _LAST}
    return {"deal": Slot(spoken, written), "typed_deal": Slot({}, written | spoken)}


def understand(host: TysiacHost, text: str, speaker: str | None = None, typed: bool = False) -> Input | None:
    """A reply or a command in its very words comes first, then a call, then whatever is said more loosely."""
    fit, question = speech.best_fit(host, text, typed)
    exact = fit is not None and fit.rank >= CLOSED
    if not (exact and (question or speech.is_call(text))) and (calls := calls_in(host, text, speaker)):
        return Input(MakeCalls(calls, by_ear=not typed))
    # In "no dobra, sto dziesięć" the loose yes is no reply, so only a fit that leaves nothing out wins.
    if not (fit and fit.sure and fit.rank >= OPEN_TEXT):
        calls, sure = _loose_calls(host, text, speaker)
        if calls and sure:
            return Input(MakeCalls(calls, by_ear=not typed))
        if calls and (typed or speech.is_call(text)) and (check := check_of(calls, by_ear=not typed)):
            return Input(Unsure(check))
    asked = next((one for one in inquiries(host.state.players).fits(text) if not one.strays), None)
    return speech.understand(host, text, typed) or (Input(asked.meaning) if asked else None)


def calls_in(host: TysiacHost, text: str, speaker: str | None = None) -> Calls:
    deal = host.state.deal
    if host.question and host.question.prompt.about in (About.REMAINDER, About.CONFIRM):
        text = _REPLY_FIRST.sub("", text)
    in_play = None if host.topic(Correction) else deal
    calls = read_calls(text, host.state.players, deal.rules, speaker, in_play)
    if not in_play or len(calls) != 1 or _COUNTING.search(fold(text)):
        return calls
    [call] = calls
    if deal.phase is Phase.PLAYING and _repeats_its_worth(call) and not _AND.search(text):
        return (replace(call, kind=Kind.MELD, number=None),)
    return (replace(call, kind=Kind.POINTS_OR_MELD),) if _may_be_a_meld(call, deal) else calls


def _repeats_its_worth(call: Call) -> bool:
    """As in "melduję zielone, mam sześćdziesiąt", which is no count."""
    worths = [MELD_POINTS[suit] for suit in call.suits]
    return call.kind in (Kind.NUMBER, Kind.POINTS) and worths == [call.number]


def _may_be_a_meld(call: Call, deal: Deal) -> bool:
    worths = {MELD_POINTS[suit] for suit in deal.rules.suits if all(suit != meld.suit for meld in deal.melds)}
    bare = call.kind is Kind.POINTS and not (call.player or call.suits)
    return bare and deal.phase is Phase.PLAYING and call.number in worths


def _loose_calls(host: TysiacHost, text: str, speaker: str | None) -> tuple[Calls, bool]:
    players, classic = host.state.players, host.state.deal.rules.classic
    return gist(
        speech.WAKE_WORD.sub("", text, count=1),
        lambda words: read_words(words, players, classic),
        lambda words: calls_in(host, words, speaker),
    )


def is_over(host: TysiacHost) -> bool:
    return host.state.over and not (host.topic(Correction) or host.topic(Dispute))


def read(host: TysiacHost, line: str) -> Input | None:
    """A call may follow "Sędzio" too, and a typed command needs none."""
    speaker, text = speech.split_speaker(line, host.state.players)
    means_self = speaker and words_of(text) in (("ja",), ("to", "ja"), ("moj",))
    said = understand(host, speaker if speaker and means_self else text, speaker, typed=True)
    if is_over(host) and (said is None or isinstance(said.intent, MakeCalls)):
        return None
    if said:
        return replace(said, player=speaker)
    if not speaker and (stranger := re.match(r"([^:\d]+):", text)):
        players = ", ".join(host.state.players)
        raise RefereeError(f"Nie ma gracza o imieniu {stranger[1].strip()}. Grają: {players}.")
    raise RefereeError(meaning.not_understood(host.state.deal))
