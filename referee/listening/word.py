"""The word game by ear: slaps, clues and choruses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.games.word.moves import Said
from referee.games.word.state import Phase
from referee.hearing.ear import Answer, Ear, Slap, Speech
from referee.hearing.engine import Chorus, Heard, Hearing, Outcome
from referee.hearing.utterance import Utterance
from referee.hearing.voicebook import VoiceBook
from referee.host.inputs import YES, Input
from referee.host.word import intents
from referee.host.word.commands import commands
from referee.host.word.flow import expects
from referee.host.word.lesson import Lesson
from referee.host.word.notes import WordHost, validator_of
from referee.listening.likely import answer_chances
from referee.listening.listener import Sound, heard
from referee.listening.replies import ReplyListener
from referee.polish.morphology import is_base_form, readings
from referee.polish.translations import translations_of
from referee.polish.validator import Verdict
from referee.polish.vulgar import is_vulgar

CLUE_WAIT, BUZZ_WAIT = 1.0, 2.0
"""Seconds after a slap, and after a buzzer, in which its clue must begin."""
LONGEST_CLUE = 2.0
"""Seconds. Anything longer is talk that a knock fell into."""
MOST_CLUE_WORDS = 2
"""Two words are a foul. More are talk."""
LIKELY = 0.15
"""A reading below this is not worth a question."""
_LIKELY_IN_TALK = 0.3
"""Scraps of sentences that passed for a word have reached 0.22."""
CHATTER = 3.0
"""Seconds after talk in which a knock is more likely a cup or an elbow than a move."""
_TIME_TO_SPARE = 1.5
"""Seconds after a clue. A second opinion takes twice as long as the first, and must end before the answer."""
_NO_ENDING = ("prep", "conj", "comp", "part", "ppron12")


class WordListener(ReplyListener):
    def __init__(self, ear: Ear, hearing: Hearing, voices: VoiceBook) -> None:
        super().__init__(ear, hearing, voices)
        self._last_slap = self._clue_ended = -CLUE_WAIT
        self._slap_without_clue: float | None = None
        self._clue: tuple[Said, Utterance] | None = None
        self._taken_for_talk: set[str] = set()

    def hear(self, host: WordHost, sound: Sound) -> Iterator[Input]:
        asked = host.question
        if isinstance(sound, Slap):
            yield from self._hear_slap(host, sound.at)
        elif isinstance(sound, Answer):
            counted = expects(host, Phase.COUNTDOWN)
            yield heard(self._hear_answer(host, sound) if counted else intents.NoClue(), sound.start)
        elif asked and isinstance(asked.topic, Lesson) and self.tried.learn(asked.topic, sound):
            yield heard(YES, sound.start, asked.number)
        elif sound.slapped or (host.notes.buzz and sound.end > host.notes.buzz.at):
            yield from self._hear_clue(host, sound)
        else:
            yield from self.hear_talk(host, sound)

    def wait(self, host: WordHost) -> Iterator[Input]:
        self.tried.follow(host.record)
        yield from super().wait(host)
        buzz = host.notes.buzz
        since, wait = (buzz.at, BUZZ_WAIT) if buzz else (self._slap_without_clue, CLUE_WAIT)
        if since is not None and self.ear.now > since + wait and self.ear.voice_since is None:
            self._slap_without_clue = None
            if expects(host, Phase.THINKING) and (buzz or not self.has_heard_talk(since - CHATTER)):
                yield heard(intents.Slap(buzz.player if buzz else None), since)

    def holds_timer(self, host: WordHost) -> bool:
        return super().holds_timer(host) or self._slap_without_clue is not None or host.notes.buzz is not None

    def doubt(self, host: WordHost, remarks: Sequence[Input]) -> Iterator[Input]:
        if not host.notes.counting:  # Those who count along are not addressing the referee.
            yield from super().doubt(host, remarks)

    def _hear_slap(self, host: WordHost, at: float) -> Iterator[Input]:
        self._last_slap = at
        if expects(host, Phase.VOLUNTEERING) and at > self._clue_ended:
            yield heard(intents.Slap(), at)
        elif expects(host, Phase.THINKING):
            self._slap_without_clue = at

    def _hear_clue(self, host: WordHost, speech: Speech) -> Iterator[Input]:
        self._slap_without_clue, clue = None, None
        if expects(host, Phase.THINKING) and speech.end - speech.start <= LONGEST_CLUE:
            if host.state.in_teams and not (self._in_chatter(host, speech) or speech.over_referee):
                yield heard(intents.ClueComing(), speech.start)
            clue = self._clue_in(host, speech)
        if clue is None:
            yield heard(intents.NoClue(), speech.start)
            yield from self.hear_talk(host, speech)
            return
        self._clue, self._clue_ended = (clue, speech.utterance), speech.end
        giver = self.tried.giver(host, clue, speech)
        # A quick volunteer slaps before the ear has let go of the clue.
        volunteer = intents.Slap() if self._last_slap >= speech.end else None
        yield heard(intents.Clue(clue.text, giver, clue.sure, clue.others, volunteer), speech.start)

    def _in_chatter(self, host: WordHost, speech: Speech) -> bool:
        return speech.amid_talk or (self.has_heard_talk(speech.start - CHATTER) and not host.notes.buzz)

    def _clue_in(self, host: WordHost, speech: Speech) -> Said | None:
        found = self.hearing.recogniser.hear_word(speech.utterance, hints=host.notes.own_words)
        words = (found.text or "").lower().replace(",", " ").split()
        if not words or len(words) > MOST_CLUE_WORDS or words[0] == "sędzio":
            return None
        # Whoever was ignored slaps and says it again, which talk does not.
        likeliest = {reading.text for reading in found.readings[:2]}
        repeated, self._taken_for_talk = likeliest & self._taken_for_talk, set()
        if self._in_chatter(host, speech) and not (repeated or _is_like_a_clue(found)):
            self._taken_for_talk = likeliest
            return None
        # Only now, so that talk and commands neither wait for it nor become clues through it.
        slow, in_time = self.hearing.slow_recogniser, self.ear.now < speech.end + _TIME_TO_SPARE
        if slow and in_time and not (speech.amid_talk or speech.over_referee):
            return _said(slow.hear_word(speech.utterance, hints=host.notes.own_words))
        # A knock in a sentence, or a click of the echo canceller, leaves a scrap that can pass for a word.
        clear = found.sure if speech.amid_talk else bool(_said(found).text)
        if (speech.amid_talk or speech.over_referee) and not (clear and len(words) == 1):
            return None
        # The echo canceller can chop "Sędzio" down to a knock, which leaves the command as its clue.
        clue = _said(found)
        return (
            None
            if speech.over_referee and any(map(commands(host).parse, (clue.text, *clue.others)))
            else clue
        )

    def _hear_answer(self, host: WordHost, answer: Answer) -> intents.Chorus:
        chorus, by_phones = self._judge(host, answer)
        if chorus.outcome is Outcome.SAME and not _said(chorus.heard).sure:
            chorus = replace(chorus, outcome=Outcome.UNSURE)
        # Two voices can pass for three, so on one microphone a trio's late third is always waited for.
        if chorus.outcome not in (Outcome.SOLO, Outcome.SILENCE) and (by_phones or host.state.voices == 2):
            self.ear.whole = answer
        # The ear heard a voice and the judge none. Either may be right, and silence would lose the turn.
        if chorus.outcome is Outcome.SILENCE and answer.voiced:
            chorus = replace(chorus, outcome=Outcome.UNSURE)
        if chorus.outcome is Outcome.LATE and answer.early:
            chorus = replace(chorus, outcome=Outcome.UNSURE)
        words = _words(chorus)
        polite = tuple(reading.text for reading in chorus.heard.readings if not is_vulgar(reading.text))
        may_win = chorus.outcome in (Outcome.SAME, Outcome.UNSURE) and words
        clue = self._clue_heard_again(host, words[0].text) if may_win else None
        if not by_phones:
            players = self.tried.players(host, answer, chorus.outcome)
            return intents.Chorus(chorus.outcome.value, words, polite, clue, players)
        shown = ("…" if is_vulgar(word) else word for word in chorus.words)
        said_by = tuple(zip(host.state.answering, shown, strict=True))
        return intents.Chorus(chorus.outcome.value, words, polite, clue, said_by=said_by)

    def _judge(self, host: WordHost, answer: Answer) -> tuple[Chorus, bool]:
        """And whether that was by phones. They rule only when each has heard a voice of its own."""
        state, near, by_phones = host.state, self.hearing.near_judge, None
        likely = answer_chances(state.theme, state.letter, state.clue.text if state.clue else "")
        rules = state.house_rules.together, host.notes.own_words, likely
        if near and answer.voiced and len(state.answering) == state.voices:
            channels = self.streams.channels(state.answering, answer)
            by_phones = near.judge(channels, state.letter, *rules) if channels else None
        if by_phones and by_phones.outcome not in (Outcome.SOLO, Outcome.SILENCE):
            return by_phones, True
        chorus = self.hearing.chorus_judge.judge(answer.utterance, state.letter, state.voices, *rules)
        disputed = by_phones is not None and chorus.outcome is Outcome.SAME
        return replace(chorus, outcome=Outcome.UNSURE) if disputed else chorus, False

    def _clue_heard_again(self, host: WordHost, word: str) -> Said | None:
        """Once the answer is known, its translations are a short list to compare with the clue's sound."""
        if self._clue is None or self._clue[0] != host.state.clue:
            return None
        clue, utterance = self._clue

        def is_fine(reading: str) -> bool:
            return validator_of(host).check_pair(word, reading) == Verdict()

        if clue.sure and not is_fine(clue.text):
            return None
        # Even a sure clue is heard again, as a foreign word is often taken for a Polish one.
        again = _said(self.hearing.recogniser.hear_word(utterance, hints=(word, *translations_of(word))))
        suspects = [reading for reading in again.readings if not is_fine(reading)]
        return _unsure([*clue.readings, *suspects]) if suspects else None


def _is_like_a_clue(found: Heard) -> bool:
    """A scrap of a sentence is seldom one word in its dictionary form."""
    likely = (reading.text for reading in found.readings[:1] if reading.probability >= _LIKELY_IN_TALK)
    return any(is_base_form(text) for text in likely if " " not in text)


def _said(found: Heard) -> Said:
    # Two words are a foul, and "zachodnie pomorskie" sounds just like one, so the table is asked.
    if found.sure and found.text and " " not in found.text:
        return Said(found.text)
    likely = [reading.text for reading in found.readings if reading.probability >= LIKELY]
    return _unsure([text.replace(" ", "") if _is_one_word_split(text) else text for text in likely])


def _is_one_word_split(text: str) -> bool:
    """An unclear word is often written as two, such as "mara hefka" or "brano na", which would be a foul."""
    parts = [[one for one in readings(word) if not (one.is_name or one.is_obscure)] for word in text.split()]
    return len(parts) > 1 and (not all(parts) or any(one.part in _NO_ENDING for one in parts[-1]))


def _unsure(texts: list[str]) -> Said:
    polite = [text for text in dict.fromkeys(texts) if not is_vulgar(text)] or [""]
    return Said(polite[0], sure=False, others=tuple(polite[1:]))


def _words(chorus: Chorus) -> tuple[Said, ...]:
    if chorus.outcome is Outcome.DIFFERENT:
        words = [_unsure([word]) for word in dict.fromkeys(chorus.words)]
    elif chorus.outcome is Outcome.UNSURE:
        words = [_unsure([*_said(chorus.heard).readings, *chorus.words])]
    else:
        words = [_said(chorus.heard)]
    return tuple(word for word in words if word.text)
