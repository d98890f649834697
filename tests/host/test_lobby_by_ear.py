from referee.demo.actors import Actors
from referee.demo.simulation import Simulation
from referee.demo.voices import SyntheticVoices
from referee.host.lobby_plan import Plan
from referee.provision.hearing import open_hearing
from referee.sound.simulated import SimulatedRoom

NAMES = ("Natalia", "Barbara", "Weronika", "Aleksander")
NEEDED, REPEATS = len(NAMES) + 2, 4


def test_a_table_is_set_up_without_touching_the_laptop(synthesiser):
    table = Simulation(None, SimulatedRoom(), open_hearing(), synthesiser)
    actors = Actors(table, SyntheticVoices(synthesiser, NAMES))

    def next_remark(host):
        if host.question.prompt.about != "players":
            return "tak"
        seated = host.state.players
        if seated != NAMES[: len(seated)]:
            return "Sędzio, cofnij."
        return f"Mam na imię {NAMES[len(seated)]}." if seated != NAMES else "Sędzio, zaczynamy."

    def steps():
        for remark in range(NEEDED + REPEATS):
            yield from actors.let_referee_finish()
            yield from actors.say(NAMES[remark % len(NAMES)], next_remark(table.session.host))
            yield from actors.wait(1.5)

    with table.seating(steps(), actors.watch):
        table.evening.open_lobby(Plan())
        plan = table.session.run().state
    assert (plan.players, plan.explain) == (NAMES, True), [told["text"] for told in actors.log]
