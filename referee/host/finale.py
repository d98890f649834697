"""The end of any game: its highlights, the standings across evenings, and what the table may do next."""

from dataclasses import replace

from referee.events.common import GameOver, Notice, Rank
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.host.effects import Effect
from referee.host.grammar import Patterns
from referee.host.host import AnyHost, Ending
from referee.host.inputs import Intent
from referee.host.lobby_intents import CLASSIC, COLOUR, ChooseGame, TellRanking, ToLobby
from referee.host.past import ranking

GAMES: Patterns[Intent] = {
    lambda: ChooseGame(WORD_GAME.name): ("(gra|gramy) w słowa", "~zagrać w słowa"),
    lambda: ChooseGame(TYSIAC.name): ("(gra|gramy) w tysiąca", "~zagrać w tysiąca"),
    lambda: COLOUR: ("gramy w kolorowego tysiąca", "~(zagrać|) tysiąc kolorowy"),
    lambda: CLASSIC: ("gramy w klasycznego tysiąca", "~(zagrać|) tysiąc klasyczny"),
}
RANKING: Patterns[Intent] = {TellRanking: ("ranking", "kto ma najwięcej zwycięstw", "~ranking wieczorów")}
COMMANDS: Patterns[Intent] = {
    ToLobby: (
        "(inna gra|zmieniamy grę|zmieniamy skład|wróć do menu)",
        "~(menu|poczekalnia|lobby|wybór gry|wróć do wyboru)",
        "~zagrać w (inne|inną grę)",
        "~(odłóż|zapisz) grę (|na później)",
        "~dokończymy (później|jutro|innym razem|kiedy indziej)",
    ),
    **GAMES,
    **RANKING,
}


def ranking_of(host: AnyHost, players: tuple[str, ...] = ()) -> tuple[Rank, ...]:
    results = [game.standings for game in host.past() if game.over]
    return ranking(players or host.state.players, results + [host.state.standings] * host.state.over)


def to_lobby(host: AnyHost, wish: ChooseGame | None) -> AnyHost:
    """An unfinished game is saved already, and the lobby offers it, so nothing needs confirming."""
    if wish and wish.game == host.record.game.name and wish.classic is None and not host.state.over:
        return host.telling(Notice("Właśnie w to gramy."))
    return replace(host, ending=Ending.LOBBY, sequel=wish)


def with_finale(before: AnyHost, host: AnyHost) -> AnyHost:
    """It rides on the event of the game's end, which programs expect to be the last."""
    if not host.state.over:
        return host

    def completed(effect: Effect) -> Effect:
        if not isinstance(effect, GameOver):
            return effect
        decider = "dogrywka”, „" if host.script.can_break_tie(host.state) else ""
        return replace(
            effect,
            highlights=tuple(host.script.highlights(host.record)),
            ranking=ranking_of(host),
            afterword=f"Powiedzcie: „Sędzio, {decider}rewanż”, „inna gra” albo „koniec”.",
        )

    at = len(before.effects)
    return replace(host, effects=(*host.effects[:at], *map(completed, host.effects[at:])))
