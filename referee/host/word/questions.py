"""What to ask about an attempt, and what each reply settles.

A question asks one thing. A reply that also names the players, as "pudło, Ala" does, spares the next.
"""

import itertools
from dataclasses import replace
from functools import lru_cache, partial

from referee.events.common import About
from referee.events.word import Match
from referee.games.word.moves import CLUE_USED, Said, Vote
from referee.games.word.state import State, form_sides
from referee.host.assent import (
    TALLIES,
    TALLY,
    WAYS_TO_ACCEPT,
    WAYS_TO_AGREE,
    WAYS_TO_REFUSE,
    WAYS_TO_REJECT,
    WAYS_TO_TIE,
)
from referee.host.grammar import Grammar, Patterns
from referee.host.inputs import Intent, Reply, Verdict
from referee.host.names import name_slots
from referee.host.questions import Prompt
from referee.host.word.attempt import Attempt
from referee.host.word.findings import Findings
from referee.polish.text import capital

TRIED = "(próbuje|próbował|próbowała|próbowali|próbowały|podpowiadał|podpowiadała)"
VERDICT_WORDS = {
    Verdict.POINT: "punkt",
    Verdict.YES: "tak",
    Verdict.NO: "nie",
    Verdict.MISS: "pudło",
    Verdict.TIE: "remis",
}

WE = Reply(Verdict.NAMES)
"""From one of those who tried. A listener that knows the voice puts the names in."""

_WE: Patterns[Intent] = {
    lambda: WE: ("(|to) (my|ja)", "nasz (|punkt)", "(|punkt) dla nas", "mój (|punkt)", "+ pierwszy klepnąłem")
}
_WAYS = {
    Verdict.NAMES: (
        "(|to) {who}",
        "{whose}",
        "+ klepnęła pierwsza szybsza próbowała drużyna zgadywała mówiła",
    ),
    Verdict.POINT: ("(punkt dla|dla|punkt) {whose}", "punkt {who}", "+ drużyna"),
    Verdict.YES: (
        *WAYS_TO_AGREE,
        "(uznajemy|zaliczamy)",
        "(tak|uznajemy), {who}",
        "{who}, tak",
        *WAYS_TO_ACCEPT,
    ),
    Verdict.NO: (
        "(nie|odrzucamy|nie uznajemy)",
        "(nie|odrzucamy), {who}",
        "{who}, nie",
        *WAYS_TO_REFUSE,
        *WAYS_TO_REJECT,
    ),
    Verdict.MISS: ("(pudło|różne słowa)", "pudło, {who}", "{who}, pudło", "~(nie trafili|nierówno)"),
    Verdict.TIE: ("remis", "remis, {who}", "{who}, remis", *WAYS_TO_TIE),
    Verdict.NOBODY: (
        "(nikt|powtórka|fałszywy alarm)",
        "to nie była podpowiedź",
        "~(nikt nie|żadne|przypadek|spadł|pomyłka|przesłyszałeś|nie było klepnięcia)",
        "~(nic nie było|nikomu|tylko gadaliśmy)",
        "+ klepnął próbował podpowiadał stół kubek",
    ),
}
_REPLIES: Patterns[Intent] = {
    **{partial(Reply, verdict): ways for verdict, ways in _WAYS.items()},
    partial(Reply, Verdict.WORD, ()): ("(to było|hasło) *",),
    partial(Reply, Verdict.WORD): ("{who}, *",),
}
_TO_WHOM: Patterns[Intent] = {
    lambda giver, guesser: Reply(Verdict.NAMES, giver + guesser) if giver != guesser else None: (
        "~{who} {whom}",
        "+ podpowiadała zgadywała",
    )
}
_VOTES = {
    Verdict.YES: Vote.ACCEPTED,
    Verdict.POINT: Vote.ACCEPTED,
    Verdict.NO: Vote.REJECTED,
    Verdict.TIE: Vote.TIED,
}
_MISSES = {
    Match.DIFFERENT: "Różne słowa.",
    Match.SOLO: "Za mało głosów.",
    Match.LATE: "Nierówno.",
    Match.SILENCE: "Nie słyszę odpowiedzi.",
}


@lru_cache(maxsize=8)
def replies(players: tuple[str, ...], bare_word: bool, asks_who: bool) -> Grammar[Intent]:
    sides = form_sides(players)
    teams = (order for side in sides for order in itertools.permutations(side))
    groups = teams if len(sides[0]) > 1 else itertools.permutations(players, 2)
    # "Próbował Adam" sounds like "pudło, Adam", so it is left out where that would turn the ruling around.
    more: Patterns[Intent] = (
        {partial(Reply, Verdict.BARE_WORD, ()): ("*",), lambda: Reply(Verdict.MISS): ("niczyj",)}
        if bare_word
        else {
            partial(Reply, Verdict.NAMES): (f"{TRIED} {{who}}",),
            lambda: Reply(Verdict.NOBODY): ("niczyj",),
        }
    )
    return Grammar(
        _REPLIES,
        more,
        _WE if asks_who else {},
        {} if len(sides[0]) > 1 else _TO_WHOM,
        TALLIES,
        slots={**name_slots(players, groups), "tally": TALLY},
    )


def in_words(reply: Reply) -> str:
    return ", ".join(filter(None, (VERDICT_WORDS.get(reply.verdict), " i ".join(reply.players), reply.word)))


def next_question(attempt: Attempt, before: State, findings: Findings) -> Prompt | None:
    """None when the attempt can be ruled on."""
    who, names = _who(attempt, before, findings)
    word = attempt.words[0].text if attempt.words else ""
    yes, no, miss, just_names = Verdict.YES, Verdict.NO, Verdict.MISS, Verdict.NAMES

    def question(about: About, message: str, *verdicts: Verdict, subject: str = "") -> Prompt:
        named: list[tuple[str, ...]] = [(name,) for name in names if just_names in verdicts] or [()]
        options = [Reply(verdict, players) for verdict, players in itertools.product(verdicts, named)]
        grammar = replies(
            before.players, about in (About.CONFIRM, About.WORD), bool(who) and just_names in verdicts
        )
        prompt = Prompt(about, message, {in_words(option): option for option in options}, grammar, subject)
        if about is About.VOTE:
            return prompt  # A debate takes its time.
        # A point is worth waiting for. Anything less may have been a stray knock in table talk.
        return replace(prompt, reminders=3 if attempt.match is Match.SAME else 1, gives_up=True)

    whose = "czyj punkt" if before.in_teams else who
    if attempt.answered and attempt.match is None and not findings.fouls:
        if findings.guess_is_legal and who:
            asked = f"Chyba „{word}”. {capital(whose)}?"
            return question(About.CONFIRM, asked, just_names, miss, subject=word)
        if findings.guess_is_legal:
            return question(About.CONFIRM, f"Chyba „{word}”. Tak czy pudło?", yes, miss, subject=word)
        return question(About.WORD, "Nie mam pewności. Jakie hasło, czy pudło?", miss)
    if clue := findings.suspect_clue:
        return question(About.CLUE, f"Czy podpowiedź to „{clue}”?", yes, no, subject=clue)
    if used := findings.perhaps_used:
        return question(About.USED, f"Czy słowo „{used}” padło już wcześniej?", yes, no, subject=used)
    if attempt.vote is None and (attempt.objected or (findings.doubts and not findings.fouls)):
        reasons = "".join(f"{doubt.reason} " for doubt in findings.doubts)
        asked = f"Głosujcie: czy zaliczyć hasło „{word}”?"
        return question(About.VOTE, f"{reasons}{asked}", yes, no, Verdict.TIE, subject=word)
    if not who:
        return None
    if findings.fouls:
        return question(About.WHO, f"Faul. {capital(who)}?", just_names)
    if attempt.match in _MISSES:
        return question(About.WHO, f"{_MISSES[attempt.match]} {capital(who)}?", just_names)
    if attempt.vote is Vote.TIED:
        return question(About.WHO, f"{capital(who)}?", just_names)
    return question(About.WHO, f"{capital(word)}! {capital(whose)}?", just_names)


def take_reply(attempt: Attempt, before: State, findings: Findings, about: About, reply: Reply) -> Attempt:
    if reply.players:
        attempt = attempt.with_players(before, reply.players)
    if reply.word:
        return attempt.with_word(reply.word)
    match about, reply.verdict:
        case About.VOTE, verdict:
            return replace(attempt, vote=_VOTES.get(verdict))
        case _, Verdict.MISS if attempt.match in (None, Match.SAME):
            return attempt.as_miss()
        case About.CONFIRM, Verdict.NAMES | Verdict.POINT | Verdict.YES:
            return attempt.with_word(attempt.words[0].text)
        case About.CONFIRM, Verdict.NO:
            return replace(attempt, words=())
        case About.CLUE, Verdict.YES:
            return replace(attempt, clue=Said(findings.suspect_clue or ""))
        case About.USED, Verdict.YES:
            return replace(attempt, clue=Said(findings.perhaps_used or "")).with_used_clue()
        case About.CLUE | About.USED, Verdict.NO | Verdict.POINT:
            return replace(attempt, clue_cleared=True)
        # A point is claimed for what the referee took for a failure.
        case About.WHO, Verdict.POINT if attempt.match is Match.SAME:
            return replace(attempt, objected=bool(findings.fouls))
        case About.WHO, Verdict.POINT if attempt.answered:
            return replace(attempt, match=None)
        case _:
            return attempt


def _who(attempt: Attempt, before: State, findings: Findings) -> tuple[str, list[str]]:
    """How to ask for the players still unknown, and the replies to offer."""
    if before.in_teams:
        return ("", []) if attempt.players else ("kto próbował", [side[0] for side in before.sides_in])
    givers = [side[0] for side in before.sides_in]
    if any(foul.code == CLUE_USED for foul in findings.fouls):
        return ("", []) if attempt.players else ("kto podpowiadał", givers)
    if not attempt.players:
        return "kto komu podpowiadał", givers
    if len(attempt.players) == 1:
        return "kto zgadywał", [player for player in before.players if player not in attempt.players]
    return "", []
