"""What the referee says in the lobby."""

from referee.games.word.rules import WORD_GAME
from referee.host.lobby_plan import Lobby, Plan, last_table, table_sizes, unfinished
from referee.host.lobby_seats import line_up
from referee.host.past import PastGame
from referee.polish.text import listed

NOT_YET = "Gra jeszcze się nie zaczęła. Podajcie imiona graczy i powiedzcie „Sędzio, start”."
NO_NAME = "Nie wiem, czy to imię, więc nikogo nie dopisuję. Gracz przedstawia się tak: „Jestem Ala”."
GAMES = (
    "Mam dwie gry. W słowa gra od czterech do dziewięciu osób, a w Tysiąca od dwóch do czterech, "
    "z waszymi kartami. Powiedzcie „Gramy w słowa” albo „Gramy w Tysiąca”."
)
HELP = (
    "Przedstawcie się, na przykład „Jestem Ala”. Polecenie zaczynajcie od słowa „Sędzio”. Umiem: dopisz, "
    "skreśl, zmień imię, ktoś gra z kimś, losuj drużyny, krótka gra, tematy numer trzy, mamy własne karty, "
    "włącz telefony, próba, zasady, niedokończone gry, ranking, cofnij, start i koniec."
)
_MOST_LISTED = 5


def who_plays(host: Lobby) -> str:
    plan, last = host.state, last_table(host)
    if host.notes.back and not (host.notes.wish or host.record.moves):
        again = ", „Sędzio, wracamy do gry”" if unfinished(host) else ""
        return f"{line_up(plan)} W co teraz? Powiedzcie „Gramy w słowa”{again} albo „Gramy w Tysiąca”."
    if len(plan.players) > max(table_sizes(host)):
        return f"{line_up(plan)} To za dużo osób. Kto nie gra?"
    if plan.players:
        return f"{line_up(plan)} Dopiszcie kogoś albo powiedzcie „Sędzio, start”."
    if last:
        return (
            f"Ostatnio grali: {', '.join(last)}. Powiedzcie „ten sam skład” albo przedstawcie się po kolei."
        )
    how = (
        "Przedstawcie się po kolei, na przykład „Jestem Ala”."
        if host.aloud
        else "Wpiszcie imiona po przecinku."
    )
    if plan.game != WORD_GAME.name:
        return f"Kto gra? Od 2 do 4 osób, zgodnie z ruchem wskazówek zegara. {how}"
    practice = " Jeśli gracie pierwszy raz, powiedzcie potem „Sędzio, próba”." if host.aloud else ""
    return f"Kto gra w słowa? {how} Sąsiedzi grają razem.{practice} Jeśli wolicie karty: „Gramy w Tysiąca”."


def chosen(plan: Plan) -> str:
    if plan.game == WORD_GAME.name:
        return "Gramy w słowa."
    cards = " zwykłą talią" if plan.tysiac_rules.classic else " kolorowymi kartami"
    return f"Gramy w Tysiąca{cards if plan.edition_chosen else ''}."


def saved(host: Lobby, game: PastGame) -> str:
    score = ", ".join(f"{listed(side.players)} {side.points}" for side in game.standings)
    return f"{game.title}, {game.day(host.notes.today, spoken=host.aloud)}: {score}."


def saved_games(host: Lobby) -> str:
    games = unfinished(host)
    if not games:
        return "Wszystkie gry są dokończone."
    told = " ".join(f"Numer {at}. {saved(host, game)}" for at, game in enumerate(games[:_MOST_LISTED], 1))
    rest = " Starsze są na stronie." if games[_MOST_LISTED:] else ""
    return f"{told}{rest} Powiedzcie na przykład „Sędzio, wracamy do gry numer jeden”."
