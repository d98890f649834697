"""What words mean at this moment of the word game, where the grammar alone cannot tell."""

from dataclasses import replace

from referee.events.common import About
from referee.events.word import Result
from referee.host.grammar import OPEN_TEXT, OPEN_WORD, fold
from referee.host.inputs import Intent, Remark, Reply, Verdict
from referee.host.matching import Fit
from referee.host.names import looks_like_a_name, names_in
from referee.host.word import intents
from referee.host.word.attempt import last_attempt
from referee.host.word.corrections import last_ruling
from referee.host.word.notes import WordHost
from referee.host.word.ruling import pending
from referee.polish.morphology import readings
from referee.polish.senses import is_opinion, sentence

_LONGEST_ANSWER = 2
"""Words. Two are a foul, and more are talk."""
_LAST_RESORT = 0.5
"""A rank below that of any pattern which explains a whole word."""


def weigh(host: WordHost, fit: Fit[Intent]) -> Fit[Intent] | None:
    match said := fit.meaning:
        case intents.ItWas():
            return _it_was(host, fit, said.word)
        case intents.CorrectWord() | Reply() if said.word:
            return _as_the_word(host, fit, said.word)
        case Reply(Verdict.NAMES) if fit.strays and _about(host) is About.CONFIRM:
            return replace(fit, sure=False)  # A name alone gives the point.
        case intents.CorrectClue() if fit.rank < OPEN_WORD:
            return replace(fit, sure=False, rank=_LAST_RESORT)
        case intents.Appeal() if fit.strays:
            return replace(fit, sure=False)  # "Punkt dla Zenona" is not "punkt dla nas".
        case intents.Claim():
            return replace(fit, meaning=_claimed(host, said.players))
        case intents.Join() | intents.Substitute() if fit.open_text and not _are_names(fit.open_text):
            return None
        case intents.SetTheme() if fit.rank < OPEN_WORD and not host.question:
            # "Temat jest nudny" names no theme.
            return fit if fit.wording.lower().startswith("temat to") else replace(fit, rank=_LAST_RESORT)
        case _:
            return fit


def _it_was(host: WordHost, fit: Fit[Intent], word: str) -> Fit[Intent] | None:
    heard = fold(word) in map(fold, host.notes.readings)
    if is_opinion(word) and not heard:
        return replace(fit, meaning=Remark(), sure=True, rank=_LAST_RESORT, open_text="")
    fit = replace(fit, meaning=intents.CorrectWord(word), wording=f"hasło to {word}")
    if _is_on_the_letter(host, word) and " " not in word:
        return fit
    return replace(fit, sure=False, rank=_LAST_RESORT) if fit.rank >= OPEN_TEXT and not fit.strays else None


def _as_the_word(host: WordHost, fit: Fit[Intent], word: str) -> Fit[Intent] | None:
    """One off the letter is a foul, so it counts only if it is plain and was asked for."""
    talk = is_opinion(word) or any(one.filler or one.conjugated for one in sentence(word))
    on_the_letter = _is_on_the_letter(host, word)
    if on_the_letter and not talk and (" " not in word or word.istitle()):
        return fit
    if fit.rank < OPEN_TEXT or len(word.split()) > _LONGEST_ANSWER:
        return None
    wanted = isinstance(fit.meaning, intents.CorrectWord) or _about(host) in (About.CONFIRM, About.WORD)
    if fit.rank == OPEN_WORD and wanted and (on_the_letter or not talk):
        return replace(fit, rank=OPEN_TEXT - 1)
    return replace(fit, sure=False, rank=_LAST_RESORT / 2)


def _about(host: WordHost) -> About | None:
    return host.question.prompt.about if host.question else None


def _is_on_the_letter(host: WordHost, word: str) -> bool:
    attempt = pending(host) or last_attempt(host.record, ruled=True)
    return attempt is None or fold(word)[:1] == fold(host.record.states[attempt.start].letter)


def _are_names(text: str) -> bool:
    """Anything that is no ordinary word may be one."""
    idle = any(word.filler and word.text.islower() for word in sentence(text) if word.plain != "i")
    return not idle and all(looks_like_a_name(name) or _could_be_a_person(name) for name in names_in(text))


def _could_be_a_person(name: str) -> bool:
    return all(
        not readings(word) or any(one.has("subst", "sg") for one in readings(word)) for word in name.split()
    )


def _claimed(host: WordHost, players: tuple[str, ...]) -> Intent:
    if last_attempt(host.record, ruled=True) is None:
        return intents.GivePoints(players)
    ruling = last_ruling(host)
    if ruling.result is not Result.WON and set(players) & set(ruling.players):
        return intents.Appeal()
    return intents.CorrectPlayers(players)
