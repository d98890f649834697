"""What may follow "Sędzio" in the word game."""

import itertools
from functools import lru_cache, partial

from referee.games.word.state import form_sides
from referee.host import any_game
from referee.host.grammar import Grammar, Patterns
from referee.host.inputs import Intent
from referee.host.names import NAMES, looks_like_a_name, name_slots, names_in, newcomer
from referee.host.word import cards, house_rules, intents
from referee.host.word.notes import WordHost
from referee.host.word.questions import TRIED

_MISHEARD = "(źle usłyszałeś|źle słyszałeś|przesłyszałeś się|pomyłka)"

_ABOUT_POINTS = "+ jeden drużyna dodatkowy karny karę bonus nagrodę"
_ABOUT_THE_WORD = "+ słowo podpowiedź temat punkt ostatni próba"
_A_SEAT = "+ gra gracz dalej domu dziś lista drużyna"


_POINTS: Patterns[Intent] = {
    intents.GivePoints: (
        "(|daj|dodaj|dolicz) punkt dla {whose}",
        "(daj|dodaj|dolicz) punkt {whom}",
        "plus punkt {who}",
        "jeden punkt dla {whose}",
        "~(plus jeden|dodaj jeden|dostaje punkt|daj punkcik|zapisz punkt|zalicz punkt) {whom}",
        _ABOUT_POINTS,
    ),
    partial(intents.GivePoints, points=2): (
        "(|daj|dodaj) dwa punkty dla {whose}",
        "~(daj|dodaj) dwa punkty {whom}",
    ),
    partial(intents.GivePoints, points=-1): (
        "(zabierz|odejmij|odbierz) punkt {whom}",
        "minus punkt dla {whose}",
        "minus punkt {who}",
        "~(minus jeden|zabierz jeden|usuń punkt|traci punkt|punkt mniej|punkt za dużo|punkt karny) {whom}",
        _ABOUT_POINTS,
    ),
    intents.Claim: (
        "to (|był|jest) punkt dla {whose}",
        "~(to był punkt dla|był punkt|punkt należy się|punkt powinien|przepisz punkt) {whose}",
        "~sprostowanie (punkt|punkt dla) {whose}",
        "~to {who} (trafiła|zgadła|zdobyła punkt)",
        "+ drużyna dostać iść pomyłka źle zgadli",
    ),
}
_TABLE: Patterns[Intent] = {
    intents.SwapTheme: (
        "(zmień|wymień|inny|nowy) temat",
        "zmieniamy temat",
        "~(następny|losuj|pomiń|beznadziejny|łatwiejszy|dość|usuń|pas) temat",
        "~nie (podoba|chcemy|znamy|pasuje nam) temat",
        "+ inny łatwiejszy losuj zmień daj",
    ),
    intents.SkipLetter: (
        "(pomiń|opuść|zmień) (|tę) literę",
        "(następna|inna) litera",
        "pomijamy literę",
        "~(losuj|beznadziejna|łatwiejsza|dość|usuń) literę",
        "~(pas|pomiń|następna|nic nie mamy|nie mamy pomysłu|brak pomysłów|nic nie wymyślimy)",
        "~(nic|nikt) nie (przychodzi|ma|wie|wymyśli)",
        "+ litera głowy nikt nic dalej lecimy pomysł",
    ),
    intents.MoreTime: (
        "(daj|) więcej czasu",
        "~(dodaj|wydłuż|mało|jeszcze|trochę|potrzebujemy) czasu",
        "~(dodaj|wydłuż|jeszcze|daj|plus|dodatkowe|potrzebujemy) {duration}",
        "~(jeszcze chwilę|daj pomyśleć|jeszcze myślimy|chwilę pomyśleć|dłużej|nie zdążymy|nie poganiaj)",
        "~(dodaj|jeszcze|daj) kilka sekund",
        "+ czas namysł chwila",
    ),
    intents.Leave: (
        "{who} (odchodzi|odchodzą|wychodzi|rezygnuje|kończy grę)",
        "(odchodzi|wychodzi) {who}",
        "~{who} (już nie gra|nie będzie grać|nie chce grać|musi iść|musi lecieć|musi wyjść|musi kończyć)",
        "~{who} (idzie do domu|idzie spać|poszła do domu|opuszcza grę|musi odejść)",
        "~(usuń|gramy bez) {whom}",
        _A_SEAT,
    ),
    intents.Decide: (
        "dogrywka",
        "~(decydująca|rozstrzygająca) litera",
        "~rozstrzygnij remis",
        "+ gramy remis",
    ),
    intents.Remind: (
        "(jaki|jaki jest|przypomnij|powtórz) temat",
        "(jaka|jaka jest) litera",
        "(przypomnij|powtórz) literę",
        "~(temat|litera|na co gramy|czego szukamy|na jaką|na co zaczynać)",
        "+ która jaka zapomniałem pamiętam słyszałem gramy",
    ),
    partial(intents.Tell, "round"): (
        "która (|to) runda",
        "~(ile|jaka|ostatnia|numer) (runda|rund)",
        "~(ile liter|ile tematów|ile zostało|ile jeszcze|ostatnia litera|ile gry)",
        "~(ile|daleko|długo|kiedy) (do końca|koniec)",
        "~(rund zostało|czy runda|dużo rund)",
        "+ zostało koniec gra",
    ),
    partial(intents.Tell, "time"): ("ile (|mamy) czasu", "~ile (sekund|czasu zostało)", "+ zostało namysł"),
    partial(intents.Tell, "sides"): (
        "kto z kim gra",
        "~(z kim gram|z kim jestem|jakie drużyny|kto gra|kto z kim)",
    ),
    partial(intents.Tell, "used"): ("co już (padło|było)", "~(jakie|które) (słowa|podpowiedzi) (padły|były)"),
    intents.LearnVoices: (
        "(naucz się głosów|poznaj nasze głosy|zapamiętaj nasze głosy)",
        "~zapamiętaj głosy",
    ),
    intents.Forget: ("zapomnij słowo *",),
}
_CORRECTIONS: Patterns[Intent] = {
    partial(intents.StrikeOut, no_clue=True): (
        "to nie była podpowiedź",
        "nie było podpowiedzi",
        "fałszywy alarm",
        "~(nikt nie klepnął|nie klepałem|nikt nie podpowiadał|przypadkiem klepnąłem|to był przypadek)",
        "+ spadł kubek stół klepnięcie przypadek",
    ),
    intents.StrikeOut: (
        "(powtórka|powtarzamy|powtórz próbę|powtarzamy próbę)",
        "dwie podpowiedzi naraz",
        "+ próba ostatnia",
    ),
    intents.CallUsed: (
        "to (słowo|) już (było|padło)",
        "(ta|) podpowiedź już (była|padła)",
        "już było",
        "~(słowo|podpowiedź) (użyte|było wcześniej|padło wcześniej)",
        "+ wcześniej użyte poprzedniej rundzie",
    ),
    intents.Misheard: (
        _MISHEARD,
        "to (|była) pomyłka",
        "~(źle zrozumiałeś|źle zapisałeś|nie dosłyszałeś|nie zrozumiałeś|przekręciłeś|głuchy)",
        "~(nie to|coś innego|inaczej) powiedzieliśmy",
        "+ słowo podpowiedź",
    ),
    intents.ItWas: (
        "(to było|to był|to była) *",
        "~(sprostowanie|powiedzieliśmy|popraw na|słowo było|miało być) *",
        "+ źle usłyszałeś oboje",
    ),
    intents.CorrectWord: (
        "(hasło to|hasło|chodziło o) *",
        f"{_MISHEARD}, (to było|) *",
        "+ brzmiało źle usłyszałeś",
    ),
    intents.CorrectClue: ("podpowiedź (to|była|brzmiała|) *", f"{_MISHEARD}, podpowiedź to *"),
    intents.CallMiss: (
        "(pudło|to było pudło|różne słowa|to były różne słowa)",
        "(|to było) (za późno|nierówno)",
        "~(nie trafili|nie powiedzieli tego samego|nie to samo|każdy co innego)",
        "~(oni|każde) powiedzieli co innego",
        "+ powiedzieli dwa szczerze mówiąc",
    ),
    intents.CallHit: (
        "(trafiliśmy|trafiłyśmy|trafili|trafiły|to było trafienie|było równo)",
        "(powiedzieliśmy|powiedziałyśmy|powiedzieli|powiedziały) to samo",
        "~(to samo|tak samo|powiedzieliśmy równo|jednym głosem)",
        "+ słowo oboje obie obaj dokładnie",
    ),
    intents.Appeal: (
        "uznaj (|to)",
        "~(daj nam punkt|daj im punkt|punkt dla nas|należy się punkt|powinien być punkt|niech im będzie)",
        "~(było dobrze|dobre słowo|poprawne|to się liczy|jest takie słowo|słowo istnieje|nie było faulu)",
        "~(pasuje do tematu|odwołujemy się)",
        _ABOUT_THE_WORD,
    ),
    intents.CorrectPlayers: (
        f"{TRIED} {{who}}",
        "(próbowali|próbowały) {pair}",
        "~(klepnęła|sprostowanie|była pierwsza|odpowiadała) {who}",
        "+ pierwsza drużyna",
    ),
    partial(intents.CorrectPlayers, guesser_only=True): ("(zgadywał|zgadywała) {who}",),
    intents.Object: (
        "(sprzeciw|zgłaszam sprzeciw|protestuję|głosujemy|głosowanie)",
        "(to|hasło) nie pasuje (|do tematu)",
        "podpowiedź (jest|była) (pokrewna|niedozwolona|tłumaczeniem)",
        "nie ma takiego słowa",
        "~(oszukują|faul|niedozwolone|pokrewne|tłumaczenie|po angielsku|spóźnił|pokazywał|migi|wątpliwości)",
        "~nie (zgadzam|fair|liczy|uznajemy|istnieje|wolno|można tak|na temat|powinno|należy się|ma sensu)",
        "~nie (równo|powiedzieli równo|ma związku z tematem|ma wspólnego z tematem|jest słowo)",
        "~(tej samej rodziny|ten sam rdzeń|co ma do tematu|od kiedy|powiedział później|po czasie)",
        "~(wbrew|niezgodne z) zasadami",
        _ABOUT_THE_WORD,
    ),
}


def commands(host: WordHost) -> Grammar[Intent]:
    return _grammar(host.state.players, host.state.known)


@lru_cache(maxsize=2)
def _grammar(players: tuple[str, ...], known: tuple[str, ...]) -> Grammar[Intent]:
    def join(names: str) -> intents.Join:
        return intents.Join(tuple(newcomer(name, known) for name in names_in(names)))

    def substitute(leavers: tuple[str, ...], names: tuple[str, ...]) -> intents.Substitute | None:
        name = newcomer(names[0], known)
        return (
            intents.Substitute(leavers[0], name)
            if len(leavers) == len(names) == 1 and name not in players
            else None
        )

    joining: Patterns[Intent] = {
        substitute: (
            "~(zamiast|zastępuje|zastąpi|zmienia|wchodzi za|gra za|miejsce) {whom} {names}",
            "~odchodzi (wchodzi|dołącza) {who} {names}",
            "+ gra wchodzi siada zajmuje odchodzi",
        ),
        lambda leavers, name: substitute(leavers, (name,)): (
            "{one} odchodzi, wchodzi *",
            "(za|zamiast) {ones} (gra|wchodzi) *",
        ),
        lambda names: join(", ".join(names)) if not set(names) <= set(players) else None: (
            "~(dołącza|dodaj|przyszła|chce grać|będzie grać|zagra|wraca|nowy gracz) {names}",
            _A_SEAT,
        ),
        join: ("(dołącza|dochodzi|wraca|dodaj gracza|nowy gracz) *", "(dołączają|wracają) …"),
        lambda names: join(names) if all(map(looks_like_a_name, names_in(names))) else None: (
            "… (dołącza|dołączają|wraca|wracają)",
        ),
    }
    sides = form_sides(players)
    groups = sides if len(sides[0]) > 1 else ()
    pairs = list(itertools.permutations(players, 2))
    any_order = [*pairs, *(order for side in groups for order in itertools.permutations(side))]
    slots = {
        **name_slots(known, groups, any_order),
        "one": name_slots(players)["who"],
        "ones": name_slots(players)["whose"],
        "pair": name_slots((), () if groups else pairs)["who"],
        **house_rules.SLOTS,
        "letter": cards.LETTER,
        "count": any_game.COUNT,
        "names": NAMES,
    }
    tables = (any_game.COMMANDS, _POINTS, _TABLE, joining, _CORRECTIONS, cards.COMMANDS, house_rules.COMMANDS)
    return Grammar(*tables, slots=slots)
