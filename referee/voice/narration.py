"""Every event as a Polish caption, which is also what the referee says."""

from referee.events import common
from referee.events.common import Event, GameOver
from referee.polish.inflection import counted
from referee.polish.text import listed
from referee.voice.tysiac import narrate_tysiac
from referee.voice.word_game import narrate_word_game
from referee.voice.wording import line_up, totals


def narrate(event: Event) -> str:
    match event:
        case common.GameStarted():
            return f"Zaczynamy! Grają: {line_up([side.players for side in event.standings])}."
        case common.GameResumed():
            return f"Wracamy do gry. {totals(event.standings)}"
        case common.Score():
            return totals(event.standings)
        case common.Undone():
            steps = "" if event.steps == 1 else f" {counted(event.steps, 'ruch')}"
            return f"Cofam{steps}. {totals(event.standings)}"
        case common.GameOver():
            scored = any(standing.points for standing in event.standings)
            best = [f"{one.title}: {one.detail}." for one in event.highlights[:1]]
            parts = (
                "Koniec gry!",
                winners(event),
                totals(event.standings) if scored else "",
                *best,
                event.afterword,
            )
            return " ".join(filter(None, parts))
        case common.Refused():
            return event.reason
        case common.NotUnderstood():
            return "Nie zrozumiałem. Powtórzcie albo poproście o pomoc."
        case common.Paused():
            return f"{event.reason} Przerwa.".strip()
        case common.Continued():
            return "Gramy dalej."
        case common.Notice() | common.Question():
            return event.message
        case common.Understood():
            return f"Słyszę: {event.words}"
        case _:
            return narrate_tysiac(event) or narrate_word_game(event)


def winners(event: GameOver) -> str:
    names = [listed(side) for side in event.winners]
    if len(names) == 1:
        return f"{'Wygrywa' if len(event.winners[0]) == 1 else 'Wygrywają'} {names[0]}!"
    if len(names) == len(event.standings):
        return "Remis: wygrywają wszyscy!"
    return (
        f"Remis! Wspólnie wygrywają {' oraz '.join(names) if len(event.winners[0]) > 1 else listed(names)}."
    )
