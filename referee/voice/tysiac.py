"""Tysiąc's events in Polish. The verbs are in the present tense, which has no gender."""

from collections.abc import Mapping

from referee.events import tysiac as events
from referee.events.common import Event
from referee.events.tysiac import Card, Duty, Outcome, Why
from referee.polish.cards import SUIT_NAMES, card_name, meld_name
from referee.polish.text import listed

_DUTIES = {Duty.FOLLOW: "dołożyć do koloru", Duty.BEAT: "przebić", Duty.TRUMP: "dać atut"}
_POSITIONS = ("pierwsza", "druga", "trzecia")
_SWITCHES = {
    "call_cards": ("Nie śledzę kart.", "Podawajcie każdą kartę, a punkty policzę sam."),
    "must_trump": ("Kto nie ma koloru, kładzie, co chce.", "Kto nie ma koloru, musi dać atut."),
    "later_bombs": ("Każdy ma tylko jedną bombę.", "Kolejne bomby kosztują stawkę."),
    "four_nines": ("Cztery dziewiątki nic nie dają.", "Cztery dziewiątki dają nowe rozdanie."),
}


def narrate_tysiac(event: Event) -> str | None:
    """None for another game's event."""
    match event:
        case events.DealStarted():
            return f"Rozdaje {event.dealer}{' i pauzuje' if event.sits_out else ''}."
        case events.BidAwaited():
            return f"Licytację otwiera {event.player}." if event.opening else f"Teraz {event.player}."
        case events.BidMade():
            return f"{event.player} daje {event.bid}."
        case events.Passed():
            return f"{event.player} pasuje."
        case events.MeldShown():
            return f"{event.player} pokazuje {meld_name(event.suit)}."
        case events.Contract():
            trump = f" Atutem jest {SUIT_NAMES[event.trump]}." if event.trump else ""
            return f"Gra {event.player} za {event.bid}.{trump}"
        case events.DealRecalled():
            return _recalled(event)
        case events.MusikAwaited():
            return f"{event.dealer}, zgłoś asy i meldunek z musika, na przykład „w musiku as”."
        case events.MusikReported():
            return f"{event.dealer} ma z musika {event.points}."
        case events.MeldAnnounced() if event.late:
            return f"Dopisuję: {event.player} ma {meld_name(event.suit)} za {event.points}."
        case events.MeldAnnounced():
            return f"{event.player} melduje {event.points}, atutem jest {SUIT_NAMES[event.suit]}."
        case events.MeldWithdrawn():
            return f"Skreślam {meld_name(event.suit)}."
        case events.CardAwaited():
            return f"Wychodzi {event.player}." if event.leads else f"Teraz {event.player}."
        case events.CardPlayed():
            return f"{_name(event.card).capitalize()}."
        case events.TrickTaken():
            return f"{event.player} bierze {event.points}."
        case events.TrickJudged():
            taker = event.player or f"{_POSITIONS[event.position - 1]} karta"
            return f"Bierze {taker}: {_name(event.card)}. {_why(event)}"
        case events.RevokeRevealed():
            return (
                f"Uwaga: {event.player} ma tę kartę od początku, więc w lewie numer {event.trick} "
                f"trzeba było nią {_DUTIES[event.duty]}. Cofnijcie karty albo grajcie dalej."
            )
        case events.PointsReported():
            return f"{event.player} ma {event.points}."
        case events.DealCorrected():
            return f"Poprawiam rozdanie numer {event.deal}. {_scored(event)}"
        case events.DealScored():
            return _scored(event)
        case events.DealAnnulled():
            return "Cztery dziewiątki. Rozdajemy jeszcze raz."
        case events.TysiacRulesChanged():
            return " ".join(map(_rule, event.changes.items())) or "Tak właśnie gramy."
        case _:
            return None


def _name(card: Card) -> str:
    return card_name(card.suit, card.value)


def _recalled(event: events.DealRecalled) -> str:
    facts = [f"Meldunki: {_each(event.melds)}." if event.melds else "Nie ma meldunków ani atutu."]
    if event.musik:
        facts.append(f"Musik: {event.musik}.")
    if event.points:
        facts.append(f"Karty: {_each(event.points)}.")
    if event.miscounted:
        facts.append("Punkty się nie zgadzają. Czekam na poprawkę.")
    return " ".join(facts)


def _each(points: Mapping[str, int]) -> str:
    return ", ".join(f"{player} {count}" for player, count in points.items())


def _why(event: events.TrickJudged) -> str:
    no_trump = f"atutu ({SUIT_NAMES[event.trump]}) nikt nie dał" if event.trump else "atutu nie ma"
    return {
        Why.HIGHEST: f"Jest najstarsza w kolorze wyjścia, a {no_trump}.",
        Why.ONLY_OF_SUIT: f"Nikt nie dołożył do koloru, a {no_trump}.",
        Why.ONLY_TRUMP: "To jedyny atut w lewie.",
        Why.HIGHEST_TRUMP: "To najstarszy atut w lewie.",
    }[event.why]


def _scored(event: events.DealScored) -> str:
    gain = event.gains[event.bidder]
    if event.outcome is Outcome.BOMB:
        result = f"{event.bidder} rzuca bombę{f' i traci {-gain}' if gain else ' za darmo'}."
    elif event.outcome is Outcome.MADE:
        result = f"Ugrane! {event.bidder} zapisuje {gain}."
    else:
        won = f"ma tylko {event.won}" if event.won else "nie ma ani punktu"
        result = f"{event.bidder} {won} i traci {event.bid}."
    totals = ", ".join(f"{standing.players[0]} {_signed(standing.points)}" for standing in event.standings)
    barrel = f" Na beczce: {listed(event.on_barrel)}." if event.on_barrel else ""
    return f"{result} Wynik: {totals}.{barrel}"


def _signed(points: int) -> str:
    return f"minus {-points}" if points < 0 else str(points)


def _rule(change: tuple[str, int | bool]) -> str:
    name, value = change
    return f"Beczka od {value} punktów." if name == "barrel" else _SWITCHES[name][value]
