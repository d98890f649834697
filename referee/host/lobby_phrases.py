"""How things are said before a game."""

from functools import lru_cache, partial

from referee.errors import RefereeError
from referee.games.tysiac.rules import TYSIAC
from referee.games.word.rules import WORD_GAME
from referee.host import any_game, finale, inputs, lobby_texts, phones, speech
from referee.host import lobby_intents as intents
from referee.host.assent import WAYS_TO_AGREE, WAYS_TO_REFUSE
from referee.host.checks import Unsure
from referee.host.grammar import Grammar, Patterns, fold
from referee.host.inputs import NO, YES, Input, Intent
from referee.host.lobby_intents import CLASSIC, COLOUR, CarryOn, ChooseGame
from referee.host.lobby_names import introduced, listed_players, table_with
from referee.host.lobby_plan import Lobby, table_sizes
from referee.host.names import NAMES, find_player, name_slots, newcomer
from referee.host.tysiac import house_rules as tysiac_rules
from referee.host.word import house_rules as word_rules

_Names = tuple[str, ...]

_A_SEAT = "+ gra gracz lista imię dziś pierwszy drugi"
_HEADS = (
    "+ dwoje troje czworo pięcioro sześcioro siedmioro ośmioro dziewięcioro osób dwóch trzech czterech dziś"
)

_GAMES: Patterns[Intent] = {
    **finale.GAMES,
    lambda: ChooseGame(WORD_GAME.name): (
        "~(słowa|słowna|słówka|klepanie|klepanka|skojarzenia|litery|podpowiedzi)",
        "+ gra wybieram hasła",
    ),
    lambda: ChooseGame(TYSIAC.name): (
        "tysiąc",
        "~(1000|zagrać w karty|gramy w karty|karciana|karcianka)",
        "+ gra wybieram",
    ),
    lambda: COLOUR: ("(tysiąc kolorowy|kolorowy tysiąc|gramy w tysiąca kolorowego)",),
    lambda: CLASSIC: ("(tysiąc klasyczny|klasyczny tysiąc|gramy w tysiąca klasycznego)", "+ talia karty"),
    intents.ListGames: (
        "jakie masz gry",
        "~(w co zagrać|co do wyboru|lista gier|które gry|jakie gry|podaj gry|przeczytaj gry)",
    ),
}
_WITHOUT_A_CALL: Patterns[Intent] = {
    intents.Start: ("to (już|) wszyscy", "~(nikt więcej|komplet|koniec listy|tyle nas|wszyscy gotowi)"),
    intents.SeatLastTable: (
        "(ten sam skład|ci sami|jak ostatnio)",
        "~(ostatni skład|sami gracze|sama ekipa|jak wczoraj|jak zwykle|jak poprzednio)",
        "+ gramy ostatnio składzie ludzie",
    ),
}
_PLANS: Patterns[Intent] = {
    intents.Start: (
        "(start|zaczynamy|gramy|gotowe)",
        "~(gotowi|wszyscy|wszystko|tyle|możemy grać|do dzieła|do boju|rozdawaj|nowa gra|rewanż|dalej)",
        "~pierwsza (runda|litera)",
        "+ gra",
    ),
    intents.Shuffle: (
        "(losuj|wylosuj) (drużyny|pary|kolejność)",
        "~(pomieszaj|wymieszaj|przetasuj|przemieszaj|rozlosuj|podziel nas)",
        "~(wybierz|losuj|ustal) kto z kim",
        "~(inne|zmień|losowe|dobierz) (drużyny|kolejność)",
        "+ drużyny gracze losowo kolejność",
    ),
    intents.TellPlayers: (
        "kto gra",
        "~(kto z kim|jakie drużyny|kto na liście|przeczytaj listę|kogo masz|ilu)",
    ),
    intents.ChooseNumber: (
        "tematy (numer|z numerem) {count}",
        "losowe tematy",
        "~(numer|temat) {count}",
        "+ wybieramy bierzemy karty każdej",
    ),
    partial(intents.ChooseCards, real=True): (
        "(mamy własne karty|gramy własnymi kartami)",
        "~(swoje|prawdziwe|pudełka|nasze) karty",
    ),
    partial(intents.ChooseCards, real=False): ("(nie mamy kart|ty rozdajesz)", "~(bez kart|ty losujesz)"),
    partial(intents.ChooseLength, short=True): (
        "(krótka gra|trzy rundy)",
        "~(szybka gra|krótsza|skróć|krótko|mało czasu|połowa gry|3 rundy|krótka wersja)",
        "~coś (szybkiego|krótkiego)",
        "+ gra wersja",
    ),
    partial(intents.ChooseLength, short=False): (
        "(pełna gra|sześć rund)",
        "~(długa|cała|dłuższa|zwykła) (gra|wersja)",
        "~6 rund",
    ),
    intents.Practise: (
        "(próba|runda próbna|test mikrofonu)",
        "~(trening|rozgrzewka|poćwiczmy|przećwiczmy|potrenujmy|spróbujmy|próbna|sprawdź mikrofon|naucz nas)",
        "~(na niby|bez punktów|na sucho)",
        "+ runda gra najpierw klepanie",
    ),
    intents.ListUnfinished: ("niedokończone gry", "~(jakie|które|lista) (zapisane|niedokończone) gry"),
    CarryOn: (
        "(wracamy do gry|dokończmy grę)",
        "~(dokończ|wznów|wczytaj|wracamy)",
        "+ ostatnia gra zapisana przerwana tamta wczorajsza",
    ),
    lambda number: CarryOn(number=number): (
        "wracamy do gry numer {count}",
        "~(dokończ|wznów) {count}",
        "+ gra numer",
    ),
    partial(CarryOn, game=TYSIAC.name): ("wracamy do tysiąca", "~(dokończ|wznów) tysiąca", "+ gra ostatnia"),
    partial(CarryOn, game=WORD_GAME.name): (
        "wracamy do gry w słowa",
        "~(dokończ|wznów|wracamy) słowa",
        "+ gra ostatnia",
    ),
    **{
        intent: any_game.COMMANDS[intent]
        for intent in (inputs.Undo, inputs.Repeat, inputs.Help, inputs.TellRules, inputs.Quiet, inputs.End)
    },
    inputs.Pause: ("(pauza|poczekaj)", "~(chwila|zaraz)"),
    inputs.TellScore: ("wynik",),
    **finale.RANKING,
    **phones.COMMANDS,
    **any_game.VOICE,
    **any_game.REMARKS,
}
EDITION: Grammar[Intent] = Grammar(
    {
        lambda: COLOUR: ("(kolorowe|kolorowy|kolorowymi|karty kolorowe)", "+ karty talia gramy"),
        lambda: CLASSIC: (
            "(zwykłe|klasyczne|klasyczny|klasycznymi|zwykłymi|zwykła talia)",
            "+ karty talia gramy",
        ),
    },
    finale.GAMES,
)
EXPLAIN: Grammar[Intent] = Grammar(
    {
        lambda: YES: (
            *WAYS_TO_AGREE,
            "poproszę",
            "~(wyjaśnij|przypomnij|nie znamy|pierwszy raz)",
            "+ zasady gramy",
        ),
        lambda: NO: (
            *WAYS_TO_REFUSE,
            "(znamy|nie trzeba)",
            "~(wiemy|umiemy|pamiętamy|pomiń|gramy|zaczynamy)",
            "+ zasady",
        ),
    }
)


def commands(host: Lobby) -> Grammar[Intent]:
    return _commands(host.state.players, min(table_sizes(host)))


def replies(host: Lobby) -> Grammar[Intent]:
    """To "Kto gra?". These need no "Sędzio"."""
    return _replies(host.state.players, min(table_sizes(host)))


def _naming(players: _Names, fewest: int) -> Patterns[Intent]:
    def one_more(names: _Names) -> Intent:
        return intents.Introduce(names[0]) if len(names) == 1 else table_with(names, players, fewest)

    return {
        introduced: ("(jestem|mam na imię|nazywam się) *",),
        lambda text: listed_players(text, players, fewest): ("(grają|gra) …",),
        one_more: (
            "~(jestem|ja|na imię|nazywam się|jesteśmy|z tej strony|tu) {names}",
            "+ cześć hej witaj gram",
            _HEADS,
        ),
        lambda names: one_more(names) if names[1:] else None: (
            "~(grają|jest nas|będą grać|siadają|stole) {names}",
            _HEADS,
        ),
    }


@lru_cache(maxsize=2)
def _replies(players: _Names, fewest: int) -> Grammar[Intent]:
    return Grammar(_naming(players, fewest), _GAMES, _WITHOUT_A_CALL, slots={"names": NAMES})


@lru_cache(maxsize=2)
def _commands(players: _Names, fewest: int) -> Grammar[Intent]:
    def add(names: _Names) -> Intent | None:
        return None if any(find_player(name, players) for name in names) else intents.Seat((*players, *names))

    def rename(who: _Names, names: _Names) -> Intent | None:
        return intents.Rename(who[0], names[0]) if len(names) == 1 and names[0] not in players else None

    def together(*named: _Names) -> Intent | None:
        team = tuple(name for (name,) in named)
        return intents.SeatTogether(team) if len(set(team)) == len(team) else None

    seats: Patterns[Intent] = {
        lambda name: introduced(newcomer(name, ())): ("(dopisz|dodaj|dołącza) *",),
        add: (
            "~(dołącza|dopisz|zapomniałeś|zapisz|wpisz|zagra|gra|chce grać|przyszła|jeszcze|brakuje) {names}",
            _A_SEAT,
        ),
        lambda who: intents.Unseat(who[0]): (
            "{who} (nie gra|odchodzi)",
            "(skreśl|usuń) {whose}",
            "~(bez|nie będzie grać|nie chce grać|odpoczywa|odpuszcza|idzie spać|poszła) {whom}",
            _A_SEAT,
        ),
        rename: (
            "~(zmień|popraw|zamiast|przemianuj) {whom} {names}",
            "~{who} (ma na imię|nazywa się) {names}",
            "+ imię wpisz",
        ),
        lambda who, name: rename(who, (newcomer(name, ()),)): ("zmień {whose} na *", "nie {who}, tylko *"),
        lambda name: rename(players[-1:], (newcomer(name, ()),)) if players else None: ("popraw imię na *",),
        together: (
            "{who} gra z {partner}",
            "~{who} {whom} (razem|para|drużyna|posadź|obok|chce grać)",
            "~{who} {whom} {whom} (razem|drużyna|gra)",
            "+ gra drużyna razem jedna siedzi para parze chce chcą daj",
        ),
        (intents.Start if players else intents.SeatLastTable): WAYS_TO_AGREE,
    }
    slots = {**name_slots(players), **word_rules.SLOTS, **tysiac_rules.SLOTS, "count": any_game.COUNT}
    rules = (word_rules.COMMANDS, tysiac_rules.COMMANDS)
    tables = (_PLANS, _GAMES, _WITHOUT_A_CALL, seats, _naming(players, fewest), *rules)
    return Grammar(*tables, slots=slots | {"names": NAMES})


def read(host: Lobby, line: str) -> Input:
    said = speech.understand(host, line, typed=True)
    # After a colon, as in "Jest nas czworo: …".
    listed = listed_players(line.rpartition(": ")[2], host.state.players, min(table_sizes(host)), start=True)
    if said and not isinstance(said.intent, Unsure | inputs.Garbled) and not _seat_alike(said.intent, listed):
        return said
    if isinstance(listed, intents.Seat) and not speech.is_call(line):
        return Input(listed)
    if said:
        return said
    if host.question and host.question.prompt.options:
        raise RefereeError(f"Odpowiedzcie: {' albo '.join(host.question.prompt.options)}.")
    if listed is None:
        raise RefereeError(lobby_texts.NO_NAME)
    return Input(listed)


def _seat_alike(*ways: Intent | None) -> bool:
    """Then the bare list wins, which keeps the names as they were typed and starts the game."""
    tables = [fold(" ".join(way.players)) for way in ways if isinstance(way, intents.Seat)]
    return len(tables) == len(ways) and len(set(tables)) == 1
