"""Setting a game up by asking, before the evening's first and between the others."""

from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import About, Notice, Paused
from referee.events.tysiac import TysiacRulesChanged
from referee.events.word import HouseRulesChanged
from referee.games.tysiac.moves import HouseRules as TysiacRules
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.deck import THEMES_ON_CARD
from referee.games.word.rules import WORD_GAME
from referee.host import any_game, inputs, lobby_phrases, lobby_seats, lobby_texts
from referee.host import lobby_intents as intents
from referee.host.finale import ranking_of
from referee.host.host import AnyHost, Begin, Ending, Script
from referee.host.inputs import NO, YES, Intent, Reply, Verdict
from referee.host.lobby_intents import CLASSIC, COLOUR, CarryOn, ChooseGame
from referee.host.lobby_plan import Lobby, last_table, planning, unfinished
from referee.host.past import ranking_in_words
from referee.host.questions import YES_OR_NO, Prompt, Topic
from referee.host.tysiac import house_rules as tysiac_rules
from referee.host.tysiac import texts as tysiac_texts
from referee.host.word import house_rules as word_rules
from referee.host.word import texts as word_texts


class _Resume(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        message = f"Mam niedokończoną grę. {lobby_texts.saved(host, unfinished(host)[0])} Wracamy do niej?"
        return host.asking(
            self, Prompt(About.RESUME, message, {"tak": YES, "nie": NO}, YES_OR_NO, reminders=1)
        )

    def take(self, host: Lobby, reply: Reply) -> Lobby:
        return _carry_on(host, CarryOn()) if reply == YES else host


class _WhoPlays(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        replies = lobby_phrases.replies(host)
        prompt = Prompt(About.PLAYERS, lobby_texts.who_plays(host), replies=replies, due=True)
        return host.asking(self, prompt, revised=True)


class _Edition(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        message, options = "Jakie macie karty: kolorowe czy zwykłe?", {"kolorowe": COLOUR, "zwykłe": CLASSIC}
        return host.asking(self, Prompt(About.EDITION, message, options, lobby_phrases.EDITION, reminders=1))


class _Explain(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        prompt = Prompt.yes_or_no(About.EXPLAIN, "Czy wyjaśnić zasady?")
        return host.asking(self, replace(prompt, replies=lobby_phrases.EXPLAIN))

    def take(self, host: Lobby, reply: Reply) -> Lobby:
        if reply.verdict is Verdict.CANCEL:
            return host
        return replace(planning(host, explain=reply == YES), ending=Ending.START)


class _Leave(Topic, frozen=True):
    def ask(self, host: Lobby) -> Lobby:
        return host.asking(self, Prompt.yes_or_no(About.END, "Kończymy na dziś?"))

    def take(self, host: Lobby, reply: Reply) -> Lobby:
        return replace(host, ending=Ending.LEAVE) if reply == YES else host


def _obey(host: Lobby, intent: Intent) -> Lobby:
    # These were asked about a table that is changing.
    unasked = _without(host, _Resume, _Edition, _Explain)
    if seated := lobby_seats.obey(unasked, intent):
        return _start(seated) if isinstance(intent, intents.Seat) and intent.start else seated
    match intent:
        case Begin():
            return _begin(host)
        case inputs.Undo():
            return _undo(host, intent.steps)
        case intents.Start():
            players = (*host.state.players, intent.name)
            return _start(lobby_seats.seat(unasked, players) if intent.name else unasked)
        case ChooseGame() if intent.game in host.notes.games:
            chosen = _choose_game(host, intent)
            return _start(chosen) if host.topic(_Edition) and intent.classic is not None else chosen
        case intents.ChooseNumber() | intents.ChooseCards() | intents.ChooseLength():
            return _choose_cards(host, intent)
        case inputs.SetRule():
            return _set_rule(host, intent)
        case CarryOn():
            return _carry_on(host, intent)
        case intents.Practise():
            if not host.aloud:
                raise RefereeError("Próba sprawdza klepnięcie i mikrofon, a w grze z klawiatury nie słucham.")
            return replace(host, ending=Ending.PRACTISE)
        case inputs.End():
            return replace(host, ending=Ending.LEAVE) if intent.confirmed else _Leave().ask(host)
        case inputs.MicrophoneLost():
            return replace(host, paused=True).telling(Paused(intent.reason))
        case inputs.Repeat() | inputs.GoOn():
            return replace(host, paused=False).with_question(since=None)
        case inputs.Remark() | inputs.AdjustVoice():
            return any_game.small_talk(host, intent)
        case inputs.Quiet():
            return host
        case _:
            return host.telling(Notice(_answer(host, intent)))


def _answer(host: Lobby, intent: Intent) -> str:
    plan = host.state
    match intent:
        case inputs.Help():
            return lobby_texts.HELP
        case inputs.Pause():
            return "Czekam."
        case intents.ListGames():
            return lobby_texts.GAMES
        case intents.ListUnfinished():
            return lobby_texts.saved_games(host)
        case intents.TellRanking():
            return ranking_in_words(ranking_of(host, plan.players or last_table(host)))
        case inputs.TellRules() if plan.game == TYSIAC.name:
            return tysiac_texts.rules(plan.tysiac_rules)
        case inputs.TellRules():
            return word_texts.rules(len(plan.players) not in (5, 7))
        case _:
            raise RefereeError(lobby_texts.NOT_YET)


def _begin(host: Lobby) -> Lobby:
    notes, last = host.notes, next(iter(host.past()), None)
    if isinstance(notes.wish, intents.Practised):
        return host.telling(Notice(notes.wish.report))
    left = bool(last and not last.over)
    if not notes.back:
        return _Resume().ask(host) if left else host
    host = host.telling(Notice("Gra jest zapisana.")) if left else host
    return _choose_game(host, notes.wish) if isinstance(notes.wish, ChooseGame) else host


def _proceed(before: AnyHost, host: Lobby) -> Lobby:
    if host.ending:
        return replace(host, questions=())
    asked = host.question
    if asked and not isinstance(asked.topic, _WhoPlays):
        return host
    # Its words and replies follow the list. Whoever has just heard the list needs no question after it.
    answered = host.state != before.state and host.state.game == before.state.game
    since = asked.since if asked and asked.since is not None else host.now if answered else None
    return _WhoPlays().ask(host).with_question(since=since)


def _without(host: Lobby, *kinds: type[Topic]) -> Lobby:
    return replace(host, questions=tuple(one for one in host.questions if not isinstance(one.topic, kinds)))


def _undo(host: Lobby, steps: int) -> Lobby:
    if host.question and not host.question.prompt.due:
        return host.closing()
    was, host = host.state, replace(host, record=host.record.undo(steps))
    players = f" {lobby_seats.line_up(host.state)}" if host.state.players != was.players else ""
    return host.telling(Notice(f"Cofam.{players or f' {lobby_texts.chosen(host.state)}'}"))


def _carry_on(host: Lobby, wanted: CarryOn) -> Lobby:
    games = [
        game
        for number, game in enumerate(unfinished(host), 1)
        if wanted.id in ("", game.id) and wanted.number in (None, number) and wanted.game in ("", game.game)
    ]
    if not games:
        raise RefereeError(f"Nie mam takiej gry do dokończenia. {lobby_texts.saved_games(host)}")
    return replace(host, ending=Ending.RESUME, sequel=CarryOn(games[0].id))


def _choose_game(host: Lobby, chosen: ChooseGame) -> Lobby:
    rules = host.state.tysiac_rules
    if chosen.classic is not None:
        rules = replace(rules, classic=True) if chosen.classic else TysiacRules(call_cards=rules.call_cards)
    known = chosen.classic is not None or rules.classic or host.state.edition_chosen
    host = planning(host, game=chosen.game, tysiac_rules=rules, edition_chosen=known)
    return replace(host, questions=()).telling(Notice(lobby_texts.chosen(host.state)))


def _choose_cards(
    host: Lobby, choice: intents.ChooseNumber | intents.ChooseCards | intents.ChooseLength
) -> Lobby:
    match choice:
        case intents.ChooseNumber(None):
            host, told = planning(host, number=None), "Z każdej karty losuję temat."
        case intents.ChooseNumber(number):
            if number not in range(1, THEMES_ON_CARD + 1):
                raise RefereeError("Na karcie jest osiem tematów. Wybierzcie numer od 1 do 8.")
            host, told = planning(host, number=number), f"Z każdej karty biorę temat numer {number}."
        case intents.ChooseCards(real):
            source = "podacie z własnych kart" if real else "wylosuję sam"
            host, told = planning(host, real_cards=real), f"Tematy i litery {source}."
        case intents.ChooseLength(short):
            if host.state.game != WORD_GAME.name:
                raise RefereeError("Krótka może być tylko gra w słowa. Tysiąc trwa do tysiąca punktów.")
            host, told = planning(host, short=short), f"Gramy {'trzy rundy' if short else 'sześć rund'}."
    return host.telling(Notice(told))


def _set_rule(host: Lobby, rule: inputs.SetRule) -> Lobby:
    plan = host.state
    if rule.game == WORD_GAME.name:
        rules = word_rules.changed(plan.word_rules, rule)
        return planning(host, word_rules=rules).telling(
            HouseRulesChanged(rules.changes_from(plan.word_rules))
        )
    if plan.game != rule.game:
        raise RefereeError("To zasada Tysiąca. Żeby w niego zagrać, powiedzcie „Gramy w Tysiąca”.")
    changed = tysiac_rules.changed(plan.tysiac_rules, rule)
    told = TysiacRulesChanged(changed.changes_from(plan.tysiac_rules))
    return planning(host, tysiac_rules=changed).telling(told)


def _start(host: Lobby) -> Lobby:
    plan = host.state
    lobby_seats.check_table(host, plan.players)
    if plan.game == TYSIAC.name and not plan.edition_chosen:
        return _Edition().ask(host)
    if all((plan.game, player) in plan.initiated for player in plan.players):
        return replace(host, ending=Ending.START)
    return _Explain().ask(host)


LOBBY = Script(lobby_phrases.commands, lobby_phrases.read, _obey, _proceed)
