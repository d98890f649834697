"""The ways to say yes and no, and to give the result of a vote."""

import re
from collections.abc import Sequence

from referee.host.grammar import Grammar, Patterns, Slot, fold
from referee.host.inputs import NO, YES, Intent, Reply, Verdict
from referee.polish.numerals import read_number

_ALLOWING = "(uznajemy|pasuje|zgadzam|liczy|ujdzie|przechodzi|istnieje)"

WAYS_TO_AGREE = (
    "tak",
    "(pewnie|oczywiście)",
    "zgadza się",
    "~(no|ano|dobra|chętnie|proszę|dawaj|trafiłeś|właśnie|o to chodzi|tak jest)",
    "~(a jak|a jakże|no ba|w porządku|bez wątpienia)",
    "~(niech będzie|może być|czemu nie|nie ma sprawy|nie ma problemu|nie inaczej|jak najbardziej)",
    "+ słońce cholera usłyszałeś zrozumiałeś mówię stu procentach wszystko",
)
WAYS_TO_REFUSE = (
    "nie",
    "~(w życiu|nigdy|skąd|skądże|gdzie tam|bzdura|odpada|wykluczone|źle|bez przesady|niestety|zapomnij)",
    "~(nie ma mowy|nie ma szans|nie ma opcji|żadnym wypadku|coś ty|daj spokój|chyba żartujesz|ani trochę)",
    "~nie (zgadzam|prawda|tak|o to chodzi)",
    "~(pewnie|dobra|dzięki) nie",
    "+ pewnie dobra dziękuję usłyszałeś zrozumiałeś pomyłka inny",
)
YES_OR_NO: Grammar[Intent] = Grammar({lambda: YES: WAYS_TO_AGREE, lambda: NO: WAYS_TO_REFUSE})

_ABOUT_THE_WORD = "+ słowo podpowiedź temat punkt wszyscy większość głosujemy głos jednogłośnie słownik"
WAYS_TO_ACCEPT = (
    f"~{_ALLOWING}",
    "~(jest takie słowo|dobre|poprawne|niech mają|daj punkt|należy się|przyznajemy|jednogłośnie za)",
    "~(jestem|jesteśmy|wszyscy|większość|głosujemy|my) za",
    "~nikt nie (jest przeciw|protestuje)",
    _ABOUT_THE_WORD,
)
WAYS_TO_REJECT = (
    f"~nie {_ALLOWING}",
    "~(przeciw|odrzucamy|niezaliczone|nieuznane|naciągane|niedozwolone|bez punktu|sprzeciw|faul)",
    "~nie (ma takiego słowa|ma punktu|dajemy|przyznajemy|może być|należy się)",
    "~nikt nie jest za",
    _ABOUT_THE_WORD,
)
WAYS_TO_TIE = (
    "~(po równo|pół na pół|po połowie|fifty|fifty-fifty|podzielone|tyle samo|rozłożyły|pat)",
    "~połowa (przeciw|połowa)",
    "+ głosy zdania równo głosowanie wyszedł przeciw połowa za",
)


_MARKS = {"za": "+", "tak": "+", "przeciw": "-", "przeciwko": "-", "nie": "-"}
_BETWEEN = re.compile("do|na|a|i|jest|sa|byl[aoy]?|glos(|y|ow|u|ami|em)|osob[ay]?|tylko|dla|nas")
_GROUPS = {"nikt": 0, "dwaj": 2, "dwoje": 2, "trzej": 3, "troje": 3, "czterej": 4, "czworo": 4, "piecioro": 5}


def _read_tally(said: Sequence[str]) -> tuple[Reply, int] | None:
    """Such as "trzy do jednego za" or "dwie osoby za, trzy przeciw". "Trzy do jednego" names no winner."""
    shape, taken = "", 0
    votes: list[int] = []
    for at, word in enumerate(map(fold, said)):
        number = (_GROUPS[word], 1) if word in _GROUPS else read_number([word])
        if number or word in _MARKS:
            shape, taken = shape + _MARKS.get(word, "N"), at + 1
            votes += number[:1] if number else ()
        elif not (shape and _BETWEEN.fullmatch(word)):
            break
    if len(votes) != 2:
        return None
    lead = votes[0] - votes[1]
    leads = {"N+N-": lead, "+N-N": lead, "N-N+": -lead, "-N+N": -lead, "NN+": abs(lead), "NN-": -abs(lead)}
    if not lead and shape in (*leads, "NN"):
        return Reply(Verdict.TIE), taken
    return (YES if leads[shape] > 0 else NO, taken) if shape in leads else None


TALLY = Slot({}, read=_read_tally, name=lambda reply: {YES: "tak", NO: "nie"}.get(reply, "remis"))
TALLIES: Patterns[Intent] = {
    lambda reply: reply: ("~{tally}", "+ głosowanie wynik wyszło uznaniem odrzuceniem remis przeszło")
}
