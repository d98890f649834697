"""The commands that put a ruling right. Each changes what is known of an attempt, which is ruled again."""

from collections.abc import Mapping
from dataclasses import replace

from referee.errors import RefereeError
from referee.events.common import Continued, Question
from referee.events.word import Match
from referee.games.word.moves import GiveClue, Move, Replay, Said, Volunteer
from referee.host.dialogue import YES_OR_NO, Asking, Handler
from referee.host.grammar import Grammar, Meaning, Patterns
from referee.host.word import questions
from referee.host.word.attempt import Attempt, last_attempt, replace_moves
from referee.host.word.flow import WordFlow

_FRESH_SECONDS = 20.0
"""A ruling takes a few of these to announce."""
_MISHEARD = "(źle usłyszałeś|źle słyszałeś|przesłyszałeś się|pomyłka)"

COMMANDS: Patterns = {
    "no_clue": ("to nie była podpowiedź", "nie było podpowiedzi", "fałszywy alarm"),
    "replay": ("(powtórka|powtarzamy|powtórz próbę|powtarzamy próbę)", "dwie podpowiedzi naraz"),
    "used": ("to (słowo|) już (było|padło)", "(ta|) podpowiedź już (była|padła)", "już było"),
    "misheard": (_MISHEARD, "to (|była) pomyłka"),
    "word": ("(to było|to był|to była|hasło to|hasło|chodziło o) *", f"{_MISHEARD}, (to było|) *"),
    "clue": ("podpowiedź (to|była|brzmiała|) *", f"{_MISHEARD}, podpowiedź to *"),
    "miss": ("(pudło|to było pudło|różne słowa|to były różne słowa)", "(|to było) (za późno|nierówno)"),
    "hit": (
        "(trafiliśmy|trafiłyśmy|trafili|trafiły|to było trafienie|było równo)",
        "(powiedzieliśmy|powiedziałyśmy|powiedzieli|powiedziały) to samo",
    ),
    "who": (f"{questions.TRIED} {{who}}", "(próbowali|próbowały) {pair}"),
    "guesser": ("(zgadywał|zgadywała) {who}",),
    "object": (
        "(sprzeciw|zgłaszam sprzeciw|protestuję|głosujemy|głosowanie)",
        "(to|hasło) nie pasuje (|do tematu)",
        "podpowiedź (jest|była) (pokrewna|niedozwolona|tłumaczeniem)",
        "nie ma takiego słowa",
    ),
}

_NEVER_MIND = {"never_mind": ("(tak|nie|nikt|nic|nieważne)",)}
_RIGHT_WORD = Grammar(
    {"word": ("(to było|hasło|) *",), "clue": ("podpowiedź (to|) *",), "miss": ("pudło",), **_NEVER_MIND}
)
_RIGHT_CLUE = Grammar({"clue": ("(to było|podpowiedź|podpowiedź to|) *",), **_NEVER_MIND})


class Corrections:
    def __init__(self, host: WordFlow) -> None:
        self._host = host

    @property
    def handlers(self) -> Mapping[str, Handler]:
        host = self._host
        return {
            "no_clue": lambda _: self._strike_out("Dobrze, to nie była podpowiedź."),
            "replay": lambda _: self._strike_out("Powtarzamy próbę."),
            "used": lambda _: host.consider(questions.with_used_clue(self._latest())),
            "misheard": lambda _: self._ask_for_word(),
            "word": lambda said: self._correct_word(said.text),
            "clue": lambda said: self._correct_clue(said.text),
            "miss": lambda _: host.consider(questions.as_miss(self._answered())),
            "hit": lambda _: self._reopen(),
            "who": self._correct_players,
            "guesser": self._correct_players,
            "object": lambda _: self._object(),
        }

    def _latest(self, ruled: bool = False) -> Attempt:
        attempt = self._host.pending or last_attempt(self._host.record, ruled)
        if attempt is None:
            raise RefereeError("Nie było jeszcze żadnej próby, więc nie ma czego poprawiać.")
        return attempt

    def _answered(self) -> Attempt:
        attempt = self._latest(ruled=True)
        if not attempt.answered:
            raise RefereeError("W ostatniej próbie nie padło hasło. Możecie powiedzieć: „Sędzio, powtórka”.")
        return attempt

    def _strike_out(self, reason: str) -> None:
        """The table may mean a muddle that was never an attempt, so an old ruling needs a "tak"."""
        host = self._host
        if host.booed and not host.pending:
            host.booed = False
            host.replay(reason)
            return
        attempt = self._latest()
        if host.pending or not host.state.settled or host.stage.now - host.ruled_at <= _FRESH_SECONDS:
            host.replay(reason, attempt)
            return

        def take(reply: Meaning) -> None:
            if reply.intent == "yes":
                host.replay(reason, attempt)
            else:
                self._play_on()

        letter = host.record.states[attempt.span.start].letter.upper()
        message = f"Czy skreślić ostatnią próbę, na literę {letter}? Tak czy nie?"
        host.ask(Asking(Question("strike", message, ("tak", "nie")), YES_OR_NO, take, self._play_on, 0))

    def _ask_for_word(self) -> None:
        def take(reply: Meaning) -> None:
            if reply.intent in _NEVER_MIND:
                self._play_on()
            else:
                self.handlers[reply.intent](reply)

        if self._latest().answered:
            question = Question("misheard", "Przepraszam. Jakie padło hasło? A może pudło?", ("pudło",))
            self._host.ask(Asking(question, _RIGHT_WORD, take, self._play_on))
        else:
            self._host.stop_counting()
            question = Question("misheard", "Przepraszam. Jaka była podpowiedź?")
            self._host.ask(Asking(question, _RIGHT_CLUE, take, self._play_on))

    def _play_on(self) -> None:
        self._host.announce(Continued())

    def _reopen(self) -> None:
        """A miss was a hit. The word of a miss is only a guess, so it is asked about."""
        attempt = self._answered()
        if attempt.match is Match.SAME:
            raise RefereeError(
                "Też słyszałem jedno hasło. Jeśli było inne, powiedzcie: „Sędzio, źle usłyszałeś”."
            )
        self._host.consider(replace(attempt, match=None))

    def _correct_word(self, word: str) -> None:
        attempt = self._answered()
        same = self._host.validator.same_answer
        one_of_them = attempt.match is Match.DIFFERENT and any(
            same(word, said.text) for said in attempt.words
        )
        corrected = questions.with_word(attempt, word)
        if attempt.match not in (None, Match.SAME) and not one_of_them:
            # The right word does not yet say that everyone said it, and in time.
            corrected = replace(corrected, match=None)
        self._host.consider(corrected)

    def _correct_clue(self, clue: str) -> None:
        host, attempt = self._host, self._latest()
        if attempt.answered:
            host.consider(replace(attempt, clue=Said(clue), used_clue=None, clue_cleared=False, vote=None))
            return
        host.drop_unfinished()
        replace_moves(host.record, attempt.span, [Replay("")])
        host.asking, host.paused = None, False
        host.give_clue(Said(clue), attempt.players[0] if attempt.players else None)

    def _correct_players(self, said: Meaning) -> None:
        host, attempt = self._host, self._latest()
        before = host.record.states[attempt.span.start]
        named = tuple(said.values[0].split(","))
        if said.intent == "guesser" and not before.in_teams:
            if not attempt.players:
                raise RefereeError("Powiedzcie najpierw, kto podpowiadał.")
            named = (attempt.players[0], *named)
        if attempt.answered or attempt.used_clue:
            host.consider(questions.with_players(replace(attempt, players=()), before, named))
        elif host.state.settled:
            raise RefereeError("Ta podpowiedź przepadła, więc nie ma znaczenia, kto ją dał.")
        else:
            guesser = next(iter(named[1:]), host.state.guesser)
            volunteer = [Volunteer(guesser)] if host.state.volunteered else []
            made: list[Move] = [GiveClue(attempt.clue, named[0]), *volunteer]
            for events in host.record.rewrite(attempt.span.start, made):
                host.stage.tell(*events)

    def _object(self) -> None:
        attempt = self._answered()
        if attempt.match is not Match.SAME:
            raise RefereeError(
                "Głosuje się nad wspólnym hasłem. Jeśli padło, powiedzcie: „Sędzio, źle usłyszałeś”."
            )
        self._host.consider(replace(attempt, objected=True, clue_cleared=True, vote=None))
