"""Tysiąc explained aloud, and the answers to the table's questions."""

from referee.games.tysiac.cards import PACK_POINTS
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.moves import HouseRules
from referee.games.tysiac.state import GOAL, State
from referee.polish.cards import SUIT_NAMES

HELP = (
    "Mówcie po prostu: sto dziesięć, pas, melduję i kolor, a po grze: mam i liczbę punktów w kartach. "
    "Odpowiem też, czyja kolej, co jest atutem, jaki wynik i ile komu brakuje. Po słowie „Sędzio” umiem: "
    "cofnij, kto bierze, popraw rozdanie i jego numer, włącz podawanie kart, pauza, zasady i koniec gry."
)


def rules(house_rules: HouseRules) -> str:
    if house_rules.classic:
        details = (
            "Wolno skakać co 10, najwyżej do 120 plus meldunki w ręce. Zwycięzca licytacji bierze musik, "
            "oddaje karty i może podnieść stawkę albo rzucić bombę. Trzeba dokładać do koloru i przebijać. "
            "Król z damą to meldunek: pik 40, trefl 60, karo 80, kier 100. Grający dostaje albo traci "
            "stawkę, a pozostali mają swoje punkty, zaokrąglone. "
            f"Od {house_rules.barrel} punktów zyskuje tylko grający."
        )
    else:
        details = (
            "Potem każdy dodaje 10 albo pasuje. Powyżej 120 trzeba pokazać meldunek. Zwycięzca licytacji "
            "wychodzi, a pozostali dokładają do koloru. Trójka z czwórką to meldunek: niebieski 40, "
            "zielony 60, fioletowy 80, czerwony 100. Każdy zapisuje karty i meldunki, ale grający, "
            "który nie ugra stawki, traci ją."
        )
    return (
        f"Licytację otwiera za 100 osoba po lewej od rozdającego. {details} "
        "Meldunek ogłasza się przy wyjściu, a jego kolor zostaje atutem. Wygrywa, kto pierwszy ma 1000."
    )


def whose_turn(state: State) -> str:
    deal = state.deal
    if state.over:
        return "Gra jest skończona."
    if deal.phase is Phase.BIDDING:
        highest = f" Najwięcej daje {deal.bidder}: {deal.bid}." if deal.bidder else ""
        return f"Licytuje {deal.turn}.{highest}"
    if deal.phase is Phase.COUNTING:
        return f"Punkty podaje {deal.turn}." if deal.turn else "Punkty się nie zgadzają. Czekam na poprawkę."
    if deal.turn:
        return f"Kartę kładzie {deal.turn}."
    return f"Do pierwszej lewy wychodzi {deal.bidder}, a potem ten, kto wziął ostatnią. Kart nie śledzę."


def trump(state: State) -> str:
    suit = state.deal.trump
    return f"Atutem jest {SUIT_NAMES[suit]}." if suit else "Nie ma atutu, bo nikt jeszcze nie meldował."


def contract(state: State) -> str:
    deal = state.deal
    return whose_turn(state) if deal.phase is Phase.BIDDING else f"Gra {deal.bidder} za {deal.bid}."


def lacking(state: State, player: str | None) -> str:
    """To the goal, and to the bid. For everyone when it is not known who asks."""
    deal, asked = state.deal, (player,) if player else state.players
    gaps = ", ".join(f"{name} {max(0, GOAL - state.totals[name])}" for name in asked)
    if state.over or deal.phase is Phase.BIDDING or deal.bidder not in asked:
        return f"Do tysiąca brakuje: {gaps}."
    needed = deal.bid - deal.meld_points(deal.bidder)
    if needed <= 0:
        to_bid = "ma już stawkę z samych meldunków"
    elif needed > PACK_POINTS:
        to_bid = f"potrzebuje do stawki jeszcze {needed}, więc także meldunku"
    else:
        to_bid = f"potrzebuje do stawki {needed} w kartach"
    return f"Do tysiąca brakuje: {gaps}. {deal.bidder} {to_bid}."
