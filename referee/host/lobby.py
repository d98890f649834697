"""Setting a game up by asking."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from referee.errors import RefereeError
from referee.events.common import About, Notice, Paused, Standing
from referee.events.tysiac import TysiacRulesChanged
from referee.events.word import HouseRulesChanged
from referee.games.game import Game
from referee.games.tysiac.moves import HouseRules as TysiacRules
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.deck import THEMES_ON_CARD
from referee.games.word.moves import HouseRules
from referee.games.word.rules import WORD_GAME
from referee.host import inputs, lobby_phrases
from referee.host.host import AnyHost, Begin, Ending, Host, Script
from referee.host.inputs import NO, YES, Intent, Reply, Verdict
from referee.host.lobby_intents import (
    CLASSIC,
    COLOUR,
    ChooseCards,
    ChooseGame,
    ChooseNumber,
    Introduce,
    MoveUp,
    Seat,
    Start,
    Unseat,
)
from referee.host.names import check_names
from referee.host.questions import YES_OR_NO, Prompt, Topic
from referee.host.tysiac import house_rules as tysiac_rules
from referee.host.word import house_rules as word_rules


@dataclass(frozen=True)
class Plan:
    """All that is chosen before a game. Each game's rules are kept while the table looks at the other."""

    players: tuple[str, ...] = ()
    game: str = WORD_GAME.name
    word_rules: HouseRules = field(default_factory=HouseRules)
    tysiac_rules: TysiacRules = field(default_factory=TysiacRules)
    number: int | None = None
    """Which theme of each card, from 1."""
    real_cards: bool = False
    explain: bool = False

    # To its host a plan is a game with no score, in which each move is the next plan.
    over = False
    settled = True

    @property
    def standings(self) -> tuple[Standing, ...]:
        return ()


PLANNING: Game[Plan, Plan] = Game(
    "lobby", Plan, {}, range(10), "", lambda plan: plan, lambda _, plan: (plan, [])
)


@dataclass(frozen=True)
class Notes:
    games: Mapping[str, Game[Any, Any]]
    unfinished: tuple[str, ...] = ()
    """The players of a game that could be carried on."""
    edition_chosen: bool = False


Lobby = Host[Plan, Plan, Notes]


_WHO_PLAYS = {
    WORD_GAME.name: (
        "Kto gra? Przedstawcie się po kolei, na przykład „Jestem Ala”, a na koniec powiedzcie „Sędzio, "
        "start”. Imiona można też wpisać po przecinku. Sąsiedzi na liście grają razem. "
        "Jeśli wolicie karty, powiedzcie „Gramy w Tysiąca”."
    ),
    TYSIAC.name: (
        "Kto gra? Od 2 do 4 osób, zgodnie z ruchem wskazówek zegara. Mówcie na przykład „Jestem Ala”, "
        "a na koniec „Sędzio, start”. Imiona można też wpisać po przecinku."
    ),
}


class _Resume(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        message = (
            f"Mam niedokończoną grę, w której grają: {', '.join(host.notes.unfinished)}. Wracamy do niej?"
        )
        return host.asking(
            self, Prompt(About.RESUME, message, {"tak": YES, "nie": NO}, YES_OR_NO, reminders=1)
        )

    def take(self, host: Lobby, reply: Reply) -> Lobby:
        return replace(host, ending=Ending.RESUME) if reply == YES else host


class _WhoPlays(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        plan = host.state
        so_far = f"Grają: {', '.join(plan.players)}. Dopiszcie kogoś albo powiedzcie „Sędzio, start”."
        message = so_far if plan.players else _WHO_PLAYS[plan.game]
        return host.asking(
            self, Prompt(About.PLAYERS, message, replies=lobby_phrases.NAME, due=True), revised=True
        )


class _Edition(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        message, options = "Jakie macie karty: kolorowe czy zwykłe?", {"kolorowe": COLOUR, "zwykłe": CLASSIC}
        return host.asking(self, Prompt(About.EDITION, message, options, lobby_phrases.EDITION, reminders=1))


class _Explain(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        prompt = Prompt.yes_or_no(About.EXPLAIN, "Czy wyjaśnić zasady? Tak czy nie?")
        return host.asking(self, replace(prompt, replies=lobby_phrases.EXPLAIN))

    def take(self, host: Lobby, reply: Reply) -> Lobby:
        if reply.verdict is Verdict.CANCEL:
            return host
        return replace(_planning(host, explain=reply == YES), ending=Ending.START)


def table_sizes(host: Lobby) -> range:
    return host.notes.games[host.state.game].table_sizes


def _obey(host: Lobby, intent: Intent) -> Lobby:
    players = host.state.players
    match intent:
        case Begin():
            return _Resume().ask(host) if host.notes.unfinished else host
        case Seat():
            host = _seat(host, intent.players)
            return _start(host) if intent.start else host
        case Introduce():
            return _seat(host, (*players, intent.name))
        case Unseat():
            return _seat(host, tuple(player for player in players if player != intent.name))
        case MoveUp() if intent.name in players[1:]:
            at = players.index(intent.name)
            return _seat(host, (*players[: at - 1], intent.name, players[at - 1], *players[at + 1 :]))
        case inputs.Undo():
            return _seat(host, players[:-1])
        case Start():
            return _start(host)
        case ChooseGame() if intent.game in host.notes.games:
            return _choose_game(host, intent)
        case ChooseNumber(None):
            return _planning(host, number=None).telling(Notice("Z każdej karty losuję temat."))
        case ChooseNumber(number):
            if number not in range(1, THEMES_ON_CARD + 1):
                raise RefereeError("Na karcie jest osiem tematów. Wybierzcie numer od 1 do 8.")
            return _planning(host, number=number).telling(
                Notice(f"Z każdej karty biorę temat numer {number}.")
            )
        case ChooseCards():
            source = "podacie z własnych kart" if intent.real else "wylosuję sam"
            return _planning(host, real_cards=intent.real).telling(Notice(f"Tematy i litery {source}."))
        case inputs.SetRule():
            return _set_rule(host, intent)
        case inputs.MicrophoneLost():
            return replace(host, paused=True).telling(Paused(intent.reason))
        case inputs.Help() | inputs.GoOn():
            return replace(host, paused=False).with_question(since=None)
        case _:
            raise RefereeError("Gra jeszcze się nie zaczęła. Najpierw podajcie imiona graczy.")


def _proceed(before: AnyHost, host: Lobby) -> Lobby:
    if host.ending:
        return replace(host, questions=())
    asked = host.question
    if asked is None or (asked.since is None and isinstance(asked.topic, _WhoPlays)):
        return _WhoPlays().ask(host)  # Its words follow the list.
    return host


def _planning(host: Lobby, **changes: Any) -> Lobby:
    return replace(host, record=host.record.play(replace(host.state, **changes))[0])


def _seat(host: Lobby, players: tuple[str, ...]) -> Lobby:
    check_names(players)
    sizes = table_sizes(host)
    if len(players) > max(len(host.state.players), *sizes):
        _check_table(host, players)
    ready = " Gdy to już wszyscy, powiedzcie „Sędzio, start”." if len(players) == min(sizes) else ""
    told = f"Grają: {', '.join(players)}.{ready}" if players else "Lista jest pusta."
    host = _planning(host, players=players).telling(Notice(told))
    # A reply to either of these would start a game for a table that nobody has checked.
    return _WhoPlays().ask(host) if host.topic(_Edition) or host.topic(_Explain) else host


def _check_table(host: Lobby, players: tuple[str, ...]) -> None:
    game = host.notes.games[host.state.game]
    if len(players) not in game.table_sizes:
        cards = game is WORD_GAME and len(players) in TYSIAC.table_sizes
        advice = "Dopiszcie kogoś albo powiedzcie „Gramy w Tysiąca”." if cards else ""
        raise RefereeError(f"{game.table_rule} {advice or f'Liczba graczy: {len(players)}.'}")


def _choose_game(host: Lobby, chosen: ChooseGame) -> Lobby:
    rules = host.state.tysiac_rules
    told = "Gramy w słowa." if chosen.game == WORD_GAME.name else "Gramy w Tysiąca."
    if chosen.classic is not None:
        rules = replace(rules, classic=True) if chosen.classic else TysiacRules(call_cards=rules.call_cards)
        told = f"Gramy w Tysiąca {'zwykłą talią' if chosen.classic else 'kolorowymi kartami'}."
    starting = host.topic(_Edition) and chosen.classic is not None
    host = _planning(host, game=chosen.game, tysiac_rules=rules).telling(Notice(told))
    host = replace(host.noting(edition_chosen=chosen.classic is not None or rules.classic), questions=())
    return _start(host) if starting else host


def _set_rule(host: Lobby, rule: inputs.SetRule) -> Lobby:
    plan = host.state
    if rule.game == WORD_GAME.name:
        rules = word_rules.changed(plan.word_rules, rule)
        return _planning(host, word_rules=rules).telling(
            HouseRulesChanged(rules.changes_from(plan.word_rules))
        )
    if plan.game != rule.game:
        raise RefereeError("To zasada Tysiąca. Żeby w niego zagrać, powiedzcie „Gramy w Tysiąca”.")
    changed = tysiac_rules.changed(plan.tysiac_rules, rule)
    told = TysiacRulesChanged(changed.changes_from(plan.tysiac_rules))
    return _planning(host, tysiac_rules=changed).telling(told)


def _start(host: Lobby) -> Lobby:
    _check_table(host, host.state.players)
    needs_edition = host.state.game == TYSIAC.name and not host.notes.edition_chosen
    return (_Edition() if needs_edition else _Explain()).ask(host)


LOBBY = Script(
    lobby_phrases.commands,
    lambda host, line: lobby_phrases.read(host, line, min(table_sizes(host))),
    _obey,
    _proceed,
)
