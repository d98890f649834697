"""All that the page shows of the practice turn."""

from referee.games.word.state import Phase
from referee.host.lobby_intents import ToLobby
from referee.host.word.practice import Practice, instruction
from referee.page.controls import Button, View


class PracticeView(View, tag="practice", tag_field="screen"):
    steps: list[str]
    step: int
    instruction: str
    skip: Button


def practice_view(host: Practice) -> PracticeView:
    state = host.state
    now = {
        Phase.VOLUNTEERING: "Teraz druga osoba klepie, bez słowa.",
        Phase.COUNTDOWN: "Zamiast zera: „krowa”!",
    }
    step = 2 if state.clue else int(host.notes.slapped)
    steps = ["Klepnięcie", "Podpowiedź", "Hasło"]
    return PracticeView(
        steps, step, now.get(state.phase, instruction(host)), Button("Koniec próby", ToLobby())
    )
