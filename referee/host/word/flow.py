"""The course of the word game: from a slap, through any question, to the ruling."""

import math
from dataclasses import replace
from functools import lru_cache

from referee.errors import RefereeError
from referee.events.common import Event, Notice, Score
from referee.events.word import Countdown, Match
from referee.games.word import moves
from referee.games.word.attempts import require_in, require_phase
from referee.games.word.moves import Move, Said, Vote
from referee.games.word.state import COUNTDOWN_SECONDS, Phase, State
from referee.games.word.turns import situation
from referee.host.dialogue import Asking
from referee.host.grammar import Meaning
from referee.host.host import Host
from referee.host.stage import Stage
from referee.host.word import cards, questions
from referee.host.word.attempt import Attempt, WordRecord, last_attempt, moves_of, replace_moves
from referee.host.word.findings import examine, is_legal, used_clue
from referee.host.word.own_words import OwnWords
from referee.host.word.questions import About
from referee.polish.validator import Code, Validator


@lru_cache(maxsize=1)
def _validator(accepted: tuple[str, ...], merge_diacritics: bool) -> Validator:
    return Validator(accepted, merge_diacritics)


class WordFlow(Host[State, Move]):
    def __init__(self, record: WordRecord, stage: Stage, own_words: OwnWords, resumed: bool = False) -> None:
        super().__init__(record, stage, resumed)
        self.own_words = own_words
        self.pending: Attempt | None = None
        """The attempt that the referee is asking about."""
        self.about_attempt: Asking | None = None
        """The latest question about it, which stays open behind a read-back."""
        self.zero: float | None = None
        """When the answer is due, while the referee counts down aloud."""
        self.ruled_at = -math.inf
        """When the last ruling was made, unless a clue has come since."""
        self.booed = False
        """Whether a slap was booed since the last clue."""
        self._voted_in: set[str] = set()

    @property
    def validator(self) -> Validator:
        return _validator(self.own_words.words, self.state.house_rules.merge_diacritics)

    def situation(self) -> list[Event]:
        return situation(self.state)

    def end_move(self) -> Move:
        return moves.EndGame()

    def open(self) -> None:
        if self.stage.voice and not self.state.settled:
            self.record.undo()  # Nobody can finish an attempt from another sitting aloud.
        elif not self.state.settled:
            self._call_used_clue()  # The last sitting may have ended between the clue and its foul.
        super().open()
        if self.state.clue and not self.pending:
            self.stage.tell(Notice(f"Padła już podpowiedź „{self.state.clue.text}”."))

    def proceed(self) -> None:
        self._forget_undone_votes()
        if self.state.phase is not Phase.COUNTDOWN or self.pending:
            self.zero = None
        self.seconds_left = self.state.time_limit
        if self.pending:
            self.consider(self.pending)
        elif self.state.phase is Phase.READING_CARDS:
            self.ask(cards.ask_for_card(self.state, self.play))
        elif self.state.phase is Phase.COUNTDOWN and self.zero is None:
            self.count_down()

    def count_down(self) -> None:
        self.stage.hush()
        now = self.stage.now
        self.zero = self.stage.voice.countdown() if self.stage.voice else now + COUNTDOWN_SECONDS
        self.stage.tell(Countdown(round(self.zero - now, 2)))

    def interrupt(self) -> None:
        if self.zero is None:  # A countdown stops only for a command that ends the attempt.
            super().interrupt()

    def stop_counting(self) -> None:
        if self.zero is not None:
            self.stage.hush()
            self.zero = None

    def drop_unfinished(self) -> bool:
        self.stop_counting()
        pending, self.pending = self.pending, None
        return pending is not None and self.state.settled

    def pause(self, reason: str = "") -> None:
        if self.stage.voice and not self.state.settled and not self.pending:
            self.replay("Ta próba się nie liczy.")
        super().pause(reason)

    def time_up(self) -> None:
        if self.state.phase is Phase.COUNTDOWN:
            self.consider(self.answered(Match.SILENCE, ()))
        else:
            self.play(moves.TimeUp())

    def require_ready(self) -> None:
        self.require_unpaused()
        if self.asking:
            raise RefereeError(f"Najpierw odpowiedzcie na pytanie. {self.asking.question.message}")

    def slap(self, player: str | None) -> None:
        """A slap without a word."""
        self.require_ready()
        if self.state.phase is Phase.VOLUNTEERING:
            self.play(moves.Volunteer(player))
        else:
            self.stage.tell(*self.record.play(moves.SlapAlone(player)))
            self.booed = True

    def give_clue(self, clue: Said, giver: str | None) -> None:
        self.require_ready()
        events = self.record.play(moves.GiveClue(clue, giver))
        self.booed, self.ruled_at = False, -math.inf
        self._call_used_clue()
        self.announce(*events)

    def _call_used_clue(self) -> None:
        attempt = self._under_way()
        if foul := used_clue(attempt.clue, self.record.states[attempt.span.start], self.validator):
            self.stop_counting()
            self.pending = replace(attempt, used_clue=foul)

    def answered(self, match: Match | None, words: tuple[Said, ...]) -> Attempt:
        """The attempt under way, with its answer. `match` is None when the referee is unsure."""
        self.require_ready()
        require_phase(self.state, Phase.COUNTDOWN)
        return replace(self._under_way(), answered=True, match=match, words=words)

    def replay(self, reason: str, attempt: Attempt | None = None) -> None:
        """Strikes an attempt out, with no penalty."""
        self.stop_counting()
        self.pending, self.ruled_at, standings = None, -math.inf, self.state.standings
        if attempt or not self.state.settled:
            attempt = attempt or self._under_way()
            events = replace_moves(self.record, attempt.span, [moves.Replay(reason)])[:1]
        else:
            events = self.record.play(moves.Replay(reason))
        if self.state.standings != standings:
            events.append(Score(self.state.standings))
        self.announce(*events, *situation(self.state, with_theme=False))

    def consider(self, attempt: Attempt) -> None:
        """Rules on the attempt, or asks what stands in the way."""
        before = self.record.states[attempt.span.start]
        if attempt.players:
            require_in(before, attempt.players[0])
        self.stop_counting()
        findings = examine(attempt, before, self.validator)
        guess = attempt.words[0].text if attempt.words and attempt.match is None else ""
        legal = bool(guess) and is_legal(guess, attempt.clue, before, self.validator)
        question = questions.next_question(attempt, before, findings, legal)
        if question is None:
            self._rule(attempt, before, findings.fouls)
            return

        def take(reply: Meaning) -> None:
            if reply.intent == "nobody":
                self.replay("Ta próba się nie liczy.", attempt)
            else:
                self.consider(questions.take_reply(attempt, before, findings, question.about, reply))

        def give_up() -> None:
            if self.state.settled:
                self.pending = None
                self.announce(*self.situation())
            else:
                self.replay("Nikt nie odpowiada, więc ta próba się nie liczy.")

        self.pending = attempt
        replies = questions.replies(before.players, question.about in (About.CONFIRM, About.WORD))
        if question.about == About.VOTE:
            self.about_attempt = Asking(question, replies, take, reminders=0)  # A debate takes its time.
        else:
            # A point is worth waiting for. Anything less may have been a stray knock in table talk.
            reminders = 3 if attempt.match is Match.SAME else 1
            self.about_attempt = Asking(question, replies, take, give_up, reminders)
        self.ask(self.about_attempt)

    def read_back(self, meaning: Meaning) -> None:
        """Offers a reply that was not heard for sure, since "tak" is easier to hear than a repeat."""
        asking = self.about_attempt
        assert asking is not None

        def take(reply: Meaning) -> None:
            self.asking = asking
            if reply == Meaning("no"):
                self.ask(asking)
            else:
                asking.take(meaning if reply == Meaning("yes") else reply)

        question = questions.read_back(meaning, asking.question.about)
        self.ask(Asking(question, asking.replies, take, lambda: self.ask(asking), 0))

    def _rule(self, attempt: Attempt, before: State, fouls: tuple[moves.Foul, ...]) -> None:
        events = replace_moves(self.record, attempt.span, moves_of(attempt, before, fouls))
        self.pending, self.ruled_at = None, self.stage.now
        self.announce(*events)
        if attempt.vote is Vote.ACCEPTED:
            word = attempt.words[0].text
            verdict = self.validator.check_word(word, before.letter)
            if any(found.code is Code.NOT_IN_DICTIONARY for found in (*verdict.fouls, *verdict.doubts)):
                self.own_words.remember(word)
                self._voted_in.add(word)

    def _forget_undone_votes(self) -> None:
        for word in sorted(self._voted_in):
            answers = (move for move in self.record.moves if isinstance(move, moves.Answer))
            if not any(move.vote is Vote.ACCEPTED and move.words[0].text == word for move in answers):
                self._voted_in.remove(word)
                self.own_words.forget(word)

    def _under_way(self) -> Attempt:
        attempt = last_attempt(self.record)
        assert attempt is not None
        return attempt
