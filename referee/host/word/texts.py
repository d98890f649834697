"""The word game explained aloud."""

HELP = (
    "Polecenie zaczynajcie od słowa „Sędzio”. Umiem między innymi: cofnij, powtórz, wynik, pauza, "
    "gramy dalej, źle usłyszałeś, to słowo już było, to nie była podpowiedź, powtórka, sprzeciw, "
    "punkt dla kogoś, zmień temat, pomiń literę, naucz się głosów, zasady i koniec gry."
)


def rules(in_teams: bool) -> str:
    answering = (
        "Ja odliczam od pięciu, a zamiast zera cała jego drużyna mówi hasło jednocześnie. "
        "To samo słowo daje punkt."
        if in_teams
        else "Kto chce zgadywać, klepie kartę bez słowa. Ja odliczam od pięciu, a zamiast zera obie osoby "
        "mówią hasło jednocześnie. To samo słowo daje dwa punkty za podpowiedź i jeden za zgadnięcie."
    )
    return (
        "Podaję temat i literę. Każdy szuka w myślach pasującego hasła na tę literę. "
        f"Kto je ma, klepie kartę i od razu mówi jedno słowo podpowiedzi. {answering} "
        "Po pudle pozostali mają dziesięć sekund na nową podpowiedź. "
        "Podpowiedź nie może być pokrewna hasłu, być jego tłumaczeniem ani słowem, które już padło. "
        "Gramy osiemnaście liter."
    )
