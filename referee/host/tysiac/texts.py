"""Tysiąc explained aloud, and the answers to the table's questions."""

from referee.events.tysiac import MELD_POINTS
from referee.games.tysiac.cards import PACK_POINTS
from referee.games.tysiac.deal import Phase
from referee.games.tysiac.moves import HouseRules
from referee.games.tysiac.state import BOMB_POINTS, GOAL, State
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


def cards_to_deal(state: State) -> str:
    deal = state.deal
    if not deal.rules.classic:
        each = f"Po {deal.trick_count} kart, nic nie zostaje."
    elif len(deal.seats) == 2:
        each = "Po 10 kart i dwa musiki po 2 karty."
    else:
        each = "Po 7 kart i 3 karty do musika."
    return f"{each} Rozdaje {deal.dealer}{'' if deal.dealer in deal.seats else ', sobie nie daje'}."


def worths(house_rules: HouseRules) -> str:
    melds = ", ".join(f"{SUIT_NAMES[suit]} {MELD_POINTS[suit]}" for suit in house_rules.suits)
    cards = (
        "As 11, dziesiątka 10, król 4, dama 3, walet 2."
        if house_rules.classic
        else "Karta jest warta tyle, ile pokazuje."
    )
    return f"Meldunki: {melds}. {cards}"


def why(state: State) -> str:
    """How the last deal was scored."""
    if not state.sheet:
        return f"Jeszcze niczego nie zapisałem. {contract(state)}"
    row = state.sheet[-1]
    deal, bidder = row.deal, row.deal.bidder
    if deal.bomb:
        return f"{bidder} rzuca bombę, a wtedy przeciwnicy dostają po {BOMB_POINTS}, chyba że są na beczce."
    won = f"{deal.points[bidder]} w kartach i {deal.meld_points(bidder)} z meldunków"
    facts = f"{bidder} ma {won}, a stawka to {deal.bid}"
    own = f"{'zapisuje' if row.gains[bidder] > 0 else 'traci'} {abs(row.gains[bidder])}"
    others = "Pozostali zapisują karty i meldunki"
    rounding = (
        f", zaokrąglone do dziesiątek, ale nie od {deal.rules.barrel} punktów" if deal.rules.classic else ""
    )
    return f"{facts}, więc {own}. {others}{rounding}."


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
