"""What hosting any game involves: the opening, undo, pause, the score, help and the end."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any, TypeVar

import msgspec

from referee.errors import RefereeError
from referee.events.common import About, Continued, GameResumed, GameStarted, Notice, Paused, Score, Undone
from referee.host import finale, inputs, phones
from referee.host.effects import ChangeVoice, SayAgain
from referee.host.grammar import Patterns, Slot
from referee.host.host import AnyHost, Begin, Ending
from referee.host.inputs import YES, Intent, Reply, SetRule
from referee.host.lobby_intents import ChooseGame, TellRanking, ToLobby
from referee.host.past import ranking_in_words
from referee.host.questions import Prompt, Topic
from referee.polish.numerals import read_number

Rules = TypeVar("Rules")

VOICE: Patterns[Intent] = {
    partial(inputs.AdjustVoice, speed=-1): (
        "(mów|) wolniej",
        "~(za|zbyt) szybko",
        "~nie (tak szybko|mów szybko|nadążam|pędź|spiesz)",
        "+ mówisz tempo",
    ),
    partial(inputs.AdjustVoice, speed=1): ("(mów|) szybciej", "~(za|zbyt) (wolno|powoli)", "+ mówisz tempo"),
    partial(inputs.AdjustVoice, volume=1): (
        "(mów|) głośniej",
        "~(za|zbyt|mówisz) cicho",
        "~(słabo|ledwo|prawie nie|nie) słychać",
        "~(słabo|ledwo) słyszę",
        "~(zwiększ głośność|dlaczego cicho)",
        "+ mówisz głos dźwięk",
    ),
    partial(inputs.AdjustVoice, volume=-1): (
        "(mów|) ciszej",
        "~(za|zbyt|mówisz|nie tak) głośno",
        "~(nie krzycz|krzyczysz|zmniejsz głośność)",
        "+ mówisz głos dźwięk",
    ),
}
REMARKS: Patterns[Intent] = {
    inputs.Remark: (
        "~(brawo|świetne|dobra robota|jesteś super|lubię cię|kocham cię|ale jaja)",
        "+ gra sędzia",
    ),
    partial(inputs.Remark, kind=False): ("~(masakra|trudne|szkoda|kalosz)",),
}
"""Opinions. They are here so that no other pattern takes them."""
COMMANDS: Patterns[Intent] = {
    inputs.Undo: (
        "cofnij (|to|ruch|ostatni ruch|próbę|ostatnią próbę)",
        "(cofamy|wycofaj)",
        "cofnij {count} (razy|ruchy|ruchów|kroki|kroków|)",
        "~(anuluj|usuń|wróć) (ruch|ostatni)",
        "~(anuluj|anuluj punkt|krok do tyłu|przywróć poprzedni|wróć co było)",
        "+ ostatni ruch punkt stan wynik jeden pomyłka źle przed",
    ),
    inputs.Pause: (
        "(pauza|stop|przerwa|zaczekaj|poczekaj|czekaj|chwileczkę)",
        "zatrzymaj (grę|czas)",
        "~(chwila|zaraz|sekundę|zatrzymaj|zaraz wracam|nie gotowi|nie zaczynaj)",
        "~(muszę|idę) (toalety|kuchni|odebrać|siku)",
        "+ gra czas odliczanie minut pięć dziesięć krótka",
    ),
    inputs.GoOn: (
        "(gramy dalej|start|dalej|gramy|wznów|wznów grę|kontynuuj|zaczynamy|koniec przerwy)",
        "~(gotowi|już|jesteśmy|już jestem|możemy grać|grać dalej|po przerwie|wróciliśmy|wracamy|wszyscy są)",
        "~(wyłącz|dość|zdejmij) pauzę",
        "~(włącz|puść) (czas|grę)",
        "~(odpauzuj|gdzie stanęliśmy|gdzie skończyliśmy|od tego miejsca)",
        "+ gra wszyscy powrotem stole czas",
    ),
    inputs.Repeat: (
        "powtórz (|to|pytanie)",
        "co (powiedziałeś|mówiłeś)",
        "~(co|jeszcze raz|słucham|że jak|hę|nie słyszałem|nie rozumiem|umknęło|jakie pytanie|o co pytałeś)",
        "+ mówisz ostatnie zdanie nic",
    ),
    inputs.TellScore: (
        "(|jaki|jaki jest|jaki mamy|podaj) wynik",
        "kto (prowadzi|wygrywa)",
        "ile mamy punktów",
        "~(ile punktów|jak stoimy|ile jest|ile mamy|ile kto ma|jak nam idzie|prowadzimy|podlicz|stan gry)",
        "~(kto|jak|podaj|przypomnij) (punkty|najwięcej|czele|przodzie|lepszy)",
        "~(jaki stan|przypomnij wynik)",
    ),
    inputs.Help: (
        "(pomoc|pomocy|pomóż)",
        "co (umiesz|potrafisz)",
        "jakie są (komendy|polecenia)",
        "~(komendy|co mamy robić|jak obsługiwać)",
        "~co (można|mogę|możemy|mam) powiedzieć",
    ),
    inputs.TellRules: (
        "(|wyjaśnij|przypomnij|jakie są) zasady",
        "jak się gra",
        "~(jak grać|jak działa|czym polega|o co chodzi|wyjaśnij grę|za co dostaje punkty|pierwszy raz gram)",
        "~(co mam robić|co trzeba robić|jak to szło|kiedy się klepie)",
        "+ gra wyjaśnij rozumiem",
    ),
    inputs.Why: (
        "dlaczego",
        "~(wyjaśnij|uzasadnij|za co|jak to|jakim cudem|z jakiej racji|jaki powód|co nie tak|co było źle)",
        "~(skąd|dlaczego|za co) (punkt|faul|decyzja|wynik)",
        "~dlaczego nie (uznałeś|ma punktu|dostaliśmy|liczy)",
        "~(co usłyszałeś|co się stało|o co poszło|na jakiej podstawie)",
        "+ decyzja faul punkt tak pudło uznałeś odrzuciłeś",
    ),
    inputs.Quiet: (
        "(cicho|cisza|wystarczy|dość|dziękuję)",
        "~(nie gadaj|przestań|zamknij się|wiemy)",
        "+ mówić",
    ),
    inputs.End: (
        "(koniec gry|koniec|zakończ grę|kończymy|kończymy grę)",
        "~(dość|tyle|wszystko) (na dziś|gry|grania)",
        "~(mamy dość|nie chcemy grać|nie gramy|idziemy spać|dobranoc|zwijamy się|wyłącz się)",
        "~(wyłącz|zamknij|przerwij) grę",
        "+ gra dziś",
    ),
    inputs.Rematch: (
        "(rewanż|nowa gra|gramy jeszcze raz)",
        "~(jeszcze jedna|następna) (gra|runda)",
        "~(zagrajmy|gramy|zaczynamy) (od nowa|od początku|ponownie|znowu)",
    ),
    **finale.COMMANDS,
    **phones.COMMANDS,
    **VOICE,
    **REMARKS,
}

_COUNTS = ("jeden", "dwa", "trzy", "cztery", "pięć", "sześć", "siedem", "osiem")
COUNT = Slot(
    {word: count for count, word in enumerate(_COUNTS, 1)},
    read=lambda words: found if (found := read_number(words)) and 0 < found[0] < 100 else None,
)
SWITCH = Slot(
    {"włącz": True, "wyłącz": False},
    dict.fromkeys(("włączcie", "włączmy", "włączamy", "włączyć"), True)
    | dict.fromkeys(("wyłączcie", "wyłączmy", "wyłączamy", "wyłączyć", "bez"), False),
)


class ConfirmEnd(Topic, frozen=True):
    def ask(self, host: AnyHost) -> AnyHost:
        return host.asking(self, Prompt.yes_or_no(About.END, "Czy na pewno zakończyć grę?", "", 1))

    def take(self, host: AnyHost, reply: Reply) -> AnyHost:
        return host.obeying(inputs.End(confirmed=True)) if reply == YES else play_on(host)


def play_on(host: AnyHost) -> AnyHost:
    """After a question that changed nothing."""
    return host if host.paused or host.state.over else host.telling(Continued())


def obey(host: AnyHost, intent: Intent, help_: str, rules: str, end_game: object) -> AnyHost:
    """`end_game` is the game's move for that."""
    match intent:
        case Begin():
            opening = GameResumed if intent.resumed else GameStarted
            host = host.telling(opening(host.state.standings, host.record.game.name))
            host = host.telling(Notice(rules)) if intent.explain else host
            host = host.announcing(*host.situation)
            for topic in intent.topics:
                with suppress(RefereeError):  # It no longer fits a journal that someone has edited.
                    host = topic.ask(host)
            return host
        case inputs.Undo():
            return _undo(host, intent.steps)
        case inputs.Pause():
            return replace(host, paused=True).telling(Paused())
        case inputs.MicrophoneLost():
            return replace(host, paused=True).telling(Paused(intent.reason))
        case inputs.GoOn():
            return remind(replace(host, paused=False).telling(Continued()))
        case inputs.Repeat():
            return remind(host) if _is_asking(host) else host.telling(SayAgain(host.announced))
        case inputs.TellScore():
            return host.telling(Score(host.state.standings))
        case inputs.Help():
            return host.telling(Notice(help_))
        case inputs.TellRules():
            return remind(host.telling(Notice(rules)))
        case inputs.Quiet():
            return host
        case inputs.Remark() | inputs.AdjustVoice():
            return small_talk(host, intent)
        case inputs.End() if host.state.over:
            return replace(host, ending=Ending.LEAVE)
        case inputs.End():
            return (
                replace(host, paused=False).playing(end_game) if intent.confirmed else ConfirmEnd().ask(host)
            )
        case inputs.Rematch() if host.state.over:
            return replace(host, ending=Ending.REMATCH)
        case inputs.Rematch():
            raise RefereeError(
                "Ta gra jeszcze trwa. Powiedzcie „Sędzio, koniec gry” albo „Sędzio, inna gra”."
            )
        case ToLobby() | ChooseGame():
            return finale.to_lobby(host, intent if isinstance(intent, ChooseGame) else None)
        case TellRanking():
            return host.telling(Notice(ranking_in_words(finale.ranking_of(host))))
        case _:
            raise RefereeError("Tego nie da się zrobić w tej grze.")


def small_talk(host: AnyHost, intent: inputs.Remark | inputs.AdjustVoice) -> AnyHost:
    if isinstance(intent, inputs.Remark):
        return host.telling(Notice("Miło słyszeć." if intent.kind else "Bywa."))
    if not host.aloud:
        raise RefereeError("W grze z klawiatury nic nie mówię.")
    return host.telling(ChangeVoice(intent.speed, intent.volume), Notice("Dobrze, teraz mówię tak."))


def remind(host: AnyHost) -> AnyHost:
    return host.with_question(since=None) if _is_asking(host) else host.telling(*host.situation)


def with_rule(rules: Rules, rule: SetRule, check: Callable[[Rules], None]) -> Rules:
    given: Any = rules
    try:
        changed: Rules = msgspec.convert(asdict(given) | {rule.name: rule.value}, type(rules), strict=False)
    except msgspec.ValidationError:
        raise RefereeError("Tej zasady nie da się tak ustawić.") from None
    check(changed)
    return changed


def _is_asking(host: AnyHost) -> bool:
    return bool(host.question and host.question.prompt.message)


def _undo(host: AnyHost, steps: int) -> AnyHost:
    """A question that a command opened is a step too: closing it takes that command back."""
    closed = 0
    while closed < steps and host.question and not host.question.prompt.due:
        host, closed = host.closing(), closed + 1
    if closed and (closed == steps or not host.record.steps):
        return host.telling(Undone(host.state.standings, closed), *host.situation)
    record = host.record.undo(max(1, steps - closed))
    undone = Undone(record.state.standings, closed + len(host.record.steps) - len(record.steps))
    host = replace(host, record=record)
    return host.announcing(undone, *host.situation)
