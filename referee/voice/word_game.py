"""The word game's events in Polish."""

from referee.events import word
from referee.events.common import Event
from referee.events.word import Discard, Match, Result, Ruling
from referee.polish.alphabet import spell
from referee.polish.inflection import counted, genitive
from referee.polish.text import capital, listed
from referee.voice.wording import line_up, sentence, total

_ROUNDS = ("pierwsza", "druga", "trzecia", "czwarta", "piąta", "szósta")
_DISCARDS = {
    Discard.TIME: "Czas minął, litera przepada.",
    Discard.NOBODY_LEFT: "Nikt już nie może podpowiadać, litera przepada.",
    Discard.SKIPPED: "Pomijamy tę literę.",
}
_MISSES = {
    Match.SAME: "Stół nie uznał hasła",
    Match.DIFFERENT: "Padły różne słowa",
    Match.SOLO: "Nie wszyscy się odezwali",
    Match.LATE: "Hasło nie padło jednocześnie",
    Match.SILENCE: "Nikt nie odpowiedział",
}
_OUTCOMES = {
    "same": "to samo słowo",
    "different": "różne słowa",
    "solo": "za mało głosów",
    "late": "spóźniony głos",
    "silence": "cisza",
    "unsure": "nie mam pewności",
}


def narrate_word_game(event: Event) -> str:
    match event:
        case word.RoundStarted():
            last = " i ostatnia" if event.round == event.rounds else ""
            return f"Runda {_ROUNDS[event.round - 1]}{last}. Temat: {sentence(event.theme)}"
        case word.ThemeChanged():
            return f"Nowy temat: {sentence(event.theme)}"
        case word.TurnStarted():
            return f"{'Ostatnia litera:' if event.turn == event.turns else 'Litera'} {spell(event.letter)}."
        case word.DeciderStarted():
            return f"Dogrywka na ten sam temat! Grają: {line_up(event.sides)}."
        case word.Booed():
            return "Buu! Bez podpowiedzi."
        case word.Buzzed():
            return f"{event.player or 'Ktoś'} klepie."
        case word.VotesCounted():
            return f"Za: {event.ayes}, przeciw: {event.noes}. Głosujących jest {event.voters}."
        case word.ClueGiven():
            clue = f"{event.clue}{'' if event.sure else ' (?)'}".strip()
            return f"{event.player} podpowiada: {clue}" if event.player else f"Podpowiedź: {clue}"
        case word.Volunteered():
            return f"Zgaduje {event.player}." if event.player else "Ktoś chce zgadywać."
        case word.Countdown():
            return "5, 4, 3, 2, 1…"
        case word.AnswerHeard():
            said = [f"{player}: {text}" for player, text in event.said_by] or event.words
            return f"Słyszę: {' + '.join(said) or '–'} ({_OUTCOMES[event.outcome]})"
        case word.Ruling():
            return _ruling(event)
        case word.SecondChance():
            return f"Macie {counted(round(event.seconds), 'sekunda', 'acc')} na nową podpowiedź."
        case word.ClueLapsed():
            return "Nikt nie zgaduje, podpowiedź przepada."
        case word.Replayed():
            return event.reason
        case word.LetterDiscarded():
            example = f" Pasowałoby na przykład „{event.example}”." if event.example else ""
            return _DISCARDS[event.cause] + example
        case word.PointsAdjusted():
            verb = "Dodaję" if event.points > 0 else "Odejmuję"
            changed = (total(side) for side in event.standings if side.players[0] in event.players)
            return f"{verb} {counted(abs(event.points), 'punkt')}. {' '.join(changed)}".strip()
        case word.SidesFormed():
            return f"Teraz grają: {line_up(event.sides)}."
        case word.SidesWillChange():
            return f"Od następnej litery grają: {listed(event.players)}."
        case word.HouseRulesChanged():
            return " ".join(_house_rule(*change) for change in event.changes.items()) or "Tak już gramy."
        case _:
            raise TypeError(f"no words for {event!r}")


def _ruling(event: Ruling) -> str:
    if event.result is Result.VOID:
        return "Remis w głosowaniu. Nie ma punktu i nikt nie odpada."
    if event.result is Result.WON:
        return f"{sentence(capital(event.words[0]), '!')} {_gain(event)} {event.feat}".strip()
    if event.reasons:
        reason = f"Faul. {' '.join(event.reasons)}"
    else:
        named = event.match is Match.DIFFERENT and len(event.words) > 1
        reason = f"{_MISSES[event.match or Match.DIFFERENT]}{f': {listed(event.words)}' if named else ''}."
    return f"{reason} {standing_down(event)}"


def standing_down(event: Ruling) -> str:
    alone = len(event.out) == 1
    if event.may_guess:
        return f"{listed(event.out)} {'może' if alone else 'mogą'} przy tej literze już tylko zgadywać."
    return f"{listed(event.out)} {'czeka' if alone else 'czekają'} na następną literę."


def _gain(event: Ruling) -> str:
    names = [genitive(player) for player in event.players]
    if len(set(event.points)) > 1:
        return f"Dwa punkty dla {names[0]}, jeden dla {names[1]}."
    team = next((side for side in event.standings if set(side.players) == set(event.players)), None)
    return f"Punkt dla {listed(names)}." + (f" Mają {counted(team.points, 'punkt')}." if team else "")


def _house_rule(name: str, value: float | bool | None) -> str:
    if name == "thinking_time":
        return f"Czas do namysłu: {counted(round(value), 'sekunda')}." if value else "Gramy bez limitu czasu."
    if name == "together":
        return f"Głosy może dzielić najwyżej {value:.1f} sekundy.".replace(".", ",", 1)
    if name == "merge_diacritics":
        return f"Litery z ogonkami {'liczą się jak zwykłe' if value else 'są osobnymi literami'}."
    if name == "strict_dictionary":
        return "Nad słowami spoza słownika głosujecie." if value else "Nowe i potoczne słowa się liczą."
    if name == "check_theme":
        return f"{'Sprawdzam' if value else 'Nie sprawdzam'}, czy hasło pasuje do tematu."
    return "Haseł nie wolno powtarzać." if value else "Hasła wolno powtarzać."
