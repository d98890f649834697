"""What may follow "Sędzio" in the word game."""

import itertools
from functools import lru_cache, partial

from referee.games.word.state import form_sides
from referee.host import any_game
from referee.host.grammar import Grammar, Patterns
from referee.host.inputs import Intent
from referee.host.names import looks_like_a_name, name_slots, names_in, newcomer
from referee.host.word import cards, house_rules, intents
from referee.host.word.notes import WordHost
from referee.host.word.questions import TRIED

_MISHEARD = "(źle usłyszałeś|źle słyszałeś|przesłyszałeś się|pomyłka)"

_TABLE: Patterns[Intent] = {
    intents.GivePoints: (
        "(|daj|dodaj|dolicz) punkt dla {whose}",
        "(daj|dodaj|dolicz) punkt {whom}",
        "plus punkt {who}",
        "jeden punkt dla {whose}",
    ),
    partial(intents.GivePoints, points=2): ("(|daj|dodaj) dwa punkty dla {whose}",),
    partial(intents.GivePoints, points=-1): (
        "(zabierz|odejmij|odbierz) punkt {whom}",
        "minus punkt dla {whose}",
        "minus punkt {who}",
    ),
    intents.SwapTheme: ("(zmień|wymień|inny|nowy) temat", "zmieniamy temat"),
    intents.SkipLetter: ("(pomiń|opuść|zmień) (|tę) literę", "(następna|inna) litera", "pomijamy literę"),
    intents.Leave: ("{who} (odchodzi|odchodzą|wychodzi|rezygnuje|kończy grę)", "(odchodzi|wychodzi) {who}"),
    intents.Remind: (
        "(jaki|jaki jest|przypomnij|powtórz) temat",
        "(jaka|jaka jest) litera",
        "(przypomnij|powtórz) literę",
    ),
    intents.LearnVoices: ("(naucz się głosów|poznaj nasze głosy|zapamiętaj nasze głosy)",),
    intents.Forget: ("zapomnij słowo *",),
}
_CORRECTIONS: Patterns[Intent] = {
    partial(intents.StrikeOut, no_clue=True): (
        "to nie była podpowiedź",
        "nie było podpowiedzi",
        "fałszywy alarm",
    ),
    intents.StrikeOut: ("(powtórka|powtarzamy|powtórz próbę|powtarzamy próbę)", "dwie podpowiedzi naraz"),
    intents.CallUsed: ("to (słowo|) już (było|padło)", "(ta|) podpowiedź już (była|padła)", "już było"),
    intents.Misheard: (_MISHEARD, "to (|była) pomyłka"),
    intents.CorrectWord: (
        "(to było|to był|to była|hasło to|hasło|chodziło o) *",
        f"{_MISHEARD}, (to było|) *",
    ),
    intents.CorrectClue: ("podpowiedź (to|była|brzmiała|) *", f"{_MISHEARD}, podpowiedź to *"),
    intents.CallMiss: (
        "(pudło|to było pudło|różne słowa|to były różne słowa)",
        "(|to było) (za późno|nierówno)",
    ),
    intents.CallHit: (
        "(trafiliśmy|trafiłyśmy|trafili|trafiły|to było trafienie|było równo)",
        "(powiedzieliśmy|powiedziałyśmy|powiedzieli|powiedziały) to samo",
    ),
    intents.CorrectPlayers: (f"{TRIED} {{who}}", "(próbowali|próbowały) {pair}"),
    partial(intents.CorrectPlayers, guesser_only=True): ("(zgadywał|zgadywała) {who}",),
    intents.Object: (
        "(sprzeciw|zgłaszam sprzeciw|protestuję|głosujemy|głosowanie)",
        "(to|hasło) nie pasuje (|do tematu)",
        "podpowiedź (jest|była) (pokrewna|niedozwolona|tłumaczeniem)",
        "nie ma takiego słowa",
    ),
}


def commands(host: WordHost) -> Grammar[Intent]:
    return _grammar(host.state.players, host.state.known)


@lru_cache(maxsize=2)
def _grammar(players: tuple[str, ...], known: tuple[str, ...]) -> Grammar[Intent]:
    def join(names: str) -> intents.Join:
        return intents.Join(tuple(newcomer(name, known) for name in names_in(names)))

    joining: Patterns[Intent] = {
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
        "pair": name_slots((), () if groups else pairs)["who"],
        **house_rules.SLOTS,
        "letter": cards.LETTER,
        "count": any_game.COUNT,
    }
    tables = (any_game.COMMANDS, _TABLE, joining, _CORRECTIONS, cards.COMMANDS, house_rules.COMMANDS)
    return Grammar(*tables, slots=slots)
