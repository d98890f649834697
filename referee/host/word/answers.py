"""Answers to the table's questions about the word game."""

from referee.events.word import Match, Result
from referee.games.word import moves
from referee.host.word.corrections import last_ruling
from referee.host.word.intents import Tell
from referee.host.word.notes import WordHost
from referee.polish.inflection import counted

_MOST_WORDS = 12
_OBJECTING = "Kto się nie zgadza, mówi „Sędzio, sprzeciw”."
_MISSES = {
    Match.SAME: "Stół nie uznał hasła.",
    Match.DIFFERENT: "Usłyszałem różne słowa{}, a punkt jest za to samo.",
    Match.SOLO: "Nie usłyszałem wszystkich, którzy mieli odpowiedzieć.",
    Match.LATE: "Hasło nie padło jednocześnie.",
    Match.SILENCE: "Po odliczaniu nie usłyszałem hasła.",
}


def tell(host: WordHost, asked: Tell) -> str:
    state = host.state
    match asked.about:
        case "round" if state.over:
            return "Gra jest skończona."
        case "round":
            left = len(state.letters) - state.turns_played - 1
            after = f"Po tej literze jeszcze {counted(left, 'litera')}." if left else "To ostatnia litera."
            return f"Runda numer {state.place[0] + 1} z {len(state.rounds)}. {after}"
        case "time" if host.seconds_left is None:
            return "Teraz nie liczę czasu."
        case "time":
            return f"Macie jeszcze {counted(round(host.seconds_left or 0), 'sekunda', 'acc')}."
        case "sides" if state.in_teams:
            return f"Grają: {' kontra '.join(' i '.join(side) for side in state.sides)}."
        case "sides":
            return f"Każdy gra na swoje konto: {', '.join(state.players)}."
        case "used":
            words = [said.text for said in state.used if said.sure][-_MOST_WORDS:]
            return f"Ostatnio padły: {', '.join(words)}." if words else "Nie zapisałem jeszcze żadnego słowa."


def why(host: WordHost) -> str:
    """Of the last ruling or lost letter, with the way to contest it."""
    if host.record.moves and isinstance(host.record.moves[-1], moves.TimeUp):
        return "Minął czas. Jeśli za wcześnie, powiedzcie „Sędzio, cofnij”."
    ruling = last_ruling(host)
    if ruling.result is Result.VOID:
        return "W głosowaniu był remis, więc próba się nie liczy."
    if ruling.result is Result.WON:
        return f"Hasło „{ruling.words[0]}” padło wspólnie i jest uznane. {_OBJECTING}"
    if ruling.reasons:
        return " ".join((*ruling.reasons, _OBJECTING) if ruling.match is Match.SAME else ruling.reasons)
    words = f": {' i '.join(ruling.words)}" if len(ruling.words) > 1 else ""
    reason = _MISSES[ruling.match or Match.DIFFERENT].format(words)
    return f"{reason} Jeśli się mylę, powiedzcie „Sędzio, źle usłyszałeś”."
