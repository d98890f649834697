"""The word game explained aloud."""

HELP = (
    "Polecenie zaczynajcie od słowa „Sędzio” i mówcie własnymi słowami. Umiem między innymi: cofnij, "
    "powtórz, wynik, dlaczego, pauza, więcej czasu, źle usłyszałeś, to słowo już było, powtórka, sprzeciw, "
    "punkt dla kogoś, zmień temat, pomiń literę, wolniej, głośniej, zasady, inna gra i koniec gry."
)


def rules(in_teams: bool) -> str:
    answering = (
        "Ja odliczam od pięciu, a zamiast zera cała jego drużyna mówi hasło jednocześnie. "
        "To samo słowo daje punkt. Po pudle drużyna czeka na następną literę"
        if in_teams
        else "Kto chce zgadywać, klepie kartę bez słowa. Ja odliczam od pięciu, a zamiast zera obie osoby "
        "mówią hasło jednocześnie. To samo słowo daje dwa punkty za podpowiedź i jeden za zgadnięcie. "
        "Po pudle obie mogą przy tej literze już tylko zgadywać"
    )
    return (
        "Podaję temat i literę. Każdy szuka w myślach pasującego hasła na tę literę. "
        f"Kto je ma, klepie kartę i od razu mówi jedno słowo podpowiedzi. {answering}, "
        "a pozostali mają dziesięć sekund na nową podpowiedź. "
        "Podpowiedź nie może być pokrewna hasłu, być jego tłumaczeniem ani słowem, które już padło. "
        "Kto nie zgadza się z hasłem, mówi „Sędzio, sprzeciw”, i wtedy głosujecie."
    )
