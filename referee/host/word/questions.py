"""What to ask about an attempt, and what each reply settles.

A question asks for the players' names along with whatever else is open, so that one reply is enough.
"""

import itertools
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

from referee.events.common import Question
from referee.events.word import Match
from referee.games.word.moves import CLUE_USED, Foul, Said, Vote
from referee.games.word.state import State, form_sides
from referee.host.dialogue import NO, YES
from referee.host.grammar import Grammar, Meaning, Patterns
from referee.host.names import name_slots
from referee.host.word.attempt import Attempt
from referee.host.word.findings import Findings
from referee.polish.text import capital


class About(StrEnum):
    WHO = "who"
    CONFIRM = "confirm"
    """The referee has a legal word in mind, but is unsure of it or that everyone said it."""
    WORD = "word"
    CLUE = "clue"
    USED = "used"
    VOTE = "vote"
    AGAIN = "again"


TRIED = "(próbował|próbowała|próbowali|próbowały|podpowiadał|podpowiadała)"
_REPLIES: Patterns = {
    "names": ("(|to) {who}", "{whose}"),
    "point": ("(punkt dla|dla|punkt) {whose}", "punkt {who}"),
    "yes": (*YES, "(uznajemy|zaliczamy)", "(tak|uznajemy), {who}", "{who}, tak"),
    "no": (*NO, "(odrzucamy|nie uznajemy)", "(nie|odrzucamy), {who}", "{who}, nie"),
    "miss": ("(pudło|różne słowa)", "pudło, {who}", "{who}, pudło"),
    "tie": ("remis", "remis, {who}", "{who}, remis"),
    "nobody": ("(nikt|niczyj|powtórka|fałszywy alarm)", "to nie była podpowiedź"),
    "word": ("(to było|hasło) *", "{who}, *"),
}
_VOTES = {"yes": Vote.ACCEPTED, "point": Vote.ACCEPTED, "no": Vote.REJECTED, "tie": Vote.TIED}
_VERDICTS = {"point": "punkt", "yes": "tak", "no": "nie", "miss": "pudło", "tie": "remis"}
_MISSES = {
    Match.DIFFERENT: "Różne słowa.",
    Match.SOLO: "Za mało głosów.",
    Match.LATE: "Nierówno.",
    Match.SILENCE: "Nie słyszę odpowiedzi.",
}


@lru_cache(maxsize=8)
def replies(players: tuple[str, ...], bare_word: bool) -> Grammar:
    sides = form_sides(players)
    teams = (order for side in sides for order in itertools.permutations(side))
    groups = teams if len(sides[0]) > 1 else itertools.permutations(players, 2)
    # "Próbował Adam" sounds like "pudło, Adam", so it is left out where that would turn the ruling around.
    more = {"bare_word": ("*",)} if bare_word else {"names": (*_REPLIES["names"], f"{TRIED} {{who}}")}
    return Grammar({**_REPLIES, **more}, name_slots(players, groups))


def next_question(
    attempt: Attempt, before: State, findings: Findings, guess_is_legal: bool
) -> Question | None:
    """None when the attempt can be ruled on."""
    who, names = _who(attempt, before, findings)
    word = attempt.words[0].text if attempt.words else ""
    subjects = {
        About.CONFIRM: word,
        About.VOTE: word,
        About.CLUE: findings.suspect_clue,
        About.USED: findings.perhaps_used,
    }

    def question(about: About, message: str, *verdicts: str) -> Question:
        options = [", ".join(filter(None, pair)) for pair in itertools.product(verdicts, names or [""])]
        return Question(about, message, tuple(options), subjects.get(about) or "")

    also = f" I {who}?" if who else ""
    whose = "czyj punkt" if before.in_teams else who
    if attempt.answered and attempt.match is None and not findings.fouls:
        if guess_is_legal and who:
            return question(About.CONFIRM, f"{capital(word)}? {capital(whose)}? A może pudło?", "", "pudło")
        if guess_is_legal:
            return question(About.CONFIRM, f"{capital(word)}? Tak czy pudło?", "tak", "pudło")
        asked = f"{capital(who)}? Jakie padło hasło?".lstrip("? ")
        return question(About.WORD, f"Nie mam pewności. {asked} A może pudło?", "pudło")
    if findings.suspect_clue:
        return question(About.CLUE, f"Czy podpowiedź to „{findings.suspect_clue}”?{also}", "tak", "nie")
    if findings.perhaps_used:
        return question(
            About.USED, f"Czy słowo „{findings.perhaps_used}” padło już wcześniej?{also}", "tak", "nie"
        )
    if attempt.vote is None and (attempt.objected or (findings.doubts and not findings.fouls)):
        reasons = "".join(f"{doubt.reason} " for doubt in findings.doubts)
        asked = f"Głosujcie: czy zaliczyć hasło „{word}”? Tak, nie czy remis?"
        return question(About.VOTE, f"{reasons}{asked}{also}", "tak", "nie", "remis")
    if not who:
        return None
    if findings.fouls:
        return question(About.WHO, f"Faul. {capital(who)}?", "")
    if attempt.match in _MISSES:
        return question(About.WHO, f"{_MISSES[attempt.match]} {capital(who)}?", "")
    if attempt.vote is Vote.TIED:
        return question(About.WHO, f"{capital(who)}?", "")
    return question(About.WHO, f"{capital(word)}! {capital(whose)}?", "")


def read_back(reply: Meaning, about: str) -> Question:
    # A name alone would be agreed to even by those who said "pudło" before it.
    verdict = "punkt" if (about, reply.intent) == (About.CONFIRM, "names") else _VERDICTS.get(reply.intent)
    names = " i ".join(reply.values[0].split(",")) if reply.values else ""
    said = ", ".join(filter(None, (verdict, names, reply.text)))
    return Question(About.AGAIN, f"Usłyszałem: {said}. Zgadza się?", ("tak", "nie"), said)


def take_reply(attempt: Attempt, before: State, findings: Findings, about: str, reply: Meaning) -> Attempt:
    if reply.values:
        attempt = with_players(attempt, before, tuple(reply.values[0].split(",")))
    intent = reply.intent
    if reply.text:
        return with_word(attempt, reply.text)
    if intent == "miss" and about != About.VOTE:
        return as_miss(attempt) if attempt.match in (None, Match.SAME) else attempt
    if about == About.CONFIRM and intent in ("names", "point", "yes"):
        return with_word(attempt, attempt.words[0].text)
    if about == About.CONFIRM and intent == "no":
        return replace(attempt, words=())
    if about == About.CLUE and intent == "yes":
        return replace(attempt, clue=Said(findings.suspect_clue or ""))
    if about == About.USED and intent == "yes":
        return with_used_clue(replace(attempt, clue=Said(findings.perhaps_used or "")))
    if about in (About.CLUE, About.USED) and intent in ("no", "point"):
        return replace(attempt, clue_cleared=True)
    if about == About.VOTE and intent in _VOTES:
        return replace(attempt, vote=_VOTES[intent])
    if about == About.WHO and intent == "point" and attempt.answered:
        # A point is claimed for what the referee took for a failure.
        if attempt.match is not Match.SAME:
            return replace(attempt, match=None)
        return replace(attempt, objected=bool(findings.fouls))
    return attempt


def with_players(attempt: Attempt, before: State, named: tuple[str, ...]) -> Attempt:
    if before.in_teams:
        return replace(attempt, players=named[:1])
    if len(named) == 1 and len(attempt.players) == 1 and named != attempt.players:
        named = (*attempt.players, *named)
    return replace(attempt, players=named)


def with_word(attempt: Attempt, word: str) -> Attempt:
    """Everyone said `word`."""
    return replace(
        attempt,
        answered=True,
        match=Match.SAME,
        words=(Said(word),),
        clue_cleared=False,
        objected=False,
        vote=None,
    )


def as_miss(attempt: Attempt) -> Attempt:
    words = tuple(replace(word, sure=False) for word in attempt.words)
    return replace(attempt, match=Match.DIFFERENT, words=words, objected=False, vote=None)


def with_used_clue(attempt: Attempt) -> Attempt:
    named = f"Podpowiedź „{attempt.clue.text}”" if attempt.clue.sure else "Ta podpowiedź"
    return replace(
        attempt, used_clue=Foul(CLUE_USED, f"{named} już padła w tej grze."), objected=False, vote=None
    )


def _who(attempt: Attempt, before: State, findings: Findings) -> tuple[str, list[str]]:
    """How to ask for the players still unknown, and the replies to offer."""
    if before.in_teams:
        return ("", []) if attempt.players else ("kto próbował", [side[0] for side in before.sides_in])
    givers = [side[0] for side in before.sides_in]
    if any(foul.code == CLUE_USED for foul in findings.fouls):
        return ("", []) if attempt.players else ("kto podpowiadał", givers)
    if not attempt.players:
        return "kto podpowiadał, a kto zgadywał", givers
    if len(attempt.players) == 1:
        return "kto zgadywał", [player for player in before.players if player not in attempt.players]
    return "", []
