"""The calls that the referee listens for. It is the whole vocabulary at every moment, so that an illegal
call is heard as itself and refused, and never bent into a legal one."""

from functools import lru_cache

from referee.events.tysiac import CLASSIC_SUITS, COLOURS, MELD_POINTS
from referee.games.tysiac.cards import VALUES
from referee.host.grammar import Grammar, Slot
from referee.polish.cards import RANK_NAMES, SUIT_NAMES, card_name, colour_name, meld_name
from referee.polish.inflection import counted
from referee.polish.numerals import as_noun, in_words

_CALLS = (
    "(|mam) {number}",
    "mam {points}",
    "mam (nic|resztę)",
    "(nic|reszta|nie mam nic|nic nie mam)",
    "{who} (|ma) {count}",
    "(|daję|gram|licytuję|podnoszę na) {bid}",
    "(|daję|mam) (stówa|stówę|setka|setkę)",
    "dwie stówy",
    "(dziesięć więcej|plus dziesięć|podbijam|podbijam o dziesięć)",
    "(|ja|to ja|no to) (pas|pasuję)",
    "(beze mnie|odpadam)",
    "{who} (pas|pasuje)",
    "{covered}, (mam|) {meld}",
    "{covered}, mam {suit}",
    "{covered} z meldunkiem",
    "(|mam|pokazuję) {meld}",
    "(|mam|melduję|meldunek) {suit}",
    "(melduję|meldunek|meldunek za) {worth}",
    "(|mam) {worth_noun}",
    "melduję",
    "{who} melduje {suit}",
    "bez {of_meld}",
    "gra {who} (|za {bid})",
    "{card}",
    "{melded}, melduję",
    "(liczymy|liczymy punkty|koniec rozdania)",
)
_CLASSIC_CALLS = (
    "(bomba|rzucam bombę|bez bomby)",
    "(|mam) cztery dziewiątki",
    "w musiku (nic|as|jeden as|dwa asy|trzy asy)",
    "w musiku {meld} (|i as)",
)
_OTHER_NAMES = dict(zip(CLASSIC_SUITS, ("wino", "żołądź", "dzwonek", "czerwień"), strict=True))
_PLURALS = ("piki", "trefle", "kara", "kiery")


@lru_cache(maxsize=4)
def spoken_calls(players: tuple[str, ...], classic: bool) -> tuple[str, ...]:
    suits = CLASSIC_SUITS if classic else COLOURS
    bids = range(100, 410 if classic else 260, 10)
    if classic:
        names = [*(SUIT_NAMES[suit] for suit in suits), *_OTHER_NAMES.values(), *_PLURALS]
        other_cards = [f"{rank} {name}" for rank in RANK_NAMES.values() for name in _OTHER_NAMES.values()]
        of_melds = [f"meldunku {SUIT_NAMES[suit]}" for suit in suits]
    else:
        names = [colour_name(suit, ending) for suit in suits for ending in "ye"]
        other_cards = [
            name
            for suit in suits
            for value in VALUES[1:]
            for name in (
                f"{as_noun(value)} {colour_name(suit, 'a')}",
                f"{colour_name(suit, 'e')} {in_words(value)}",
            )
        ]
        of_melds = [f"{colour_name(suit, 'ego')} meldunku" for suit in suits]
    forms = {
        "number": [in_words(n) for n in (*range(250), *range(250, 410, 10), *range(500, 1001, 100))],
        "count": [in_words(n) for n in range(121)],
        "points": [f"{in_words(n)} {counted(n, 'punkt').split()[1]}" for n in range(121)],
        "bid": [in_words(bid) for bid in bids],
        "covered": [in_words(bid) for bid in bids[1:]],
        "worth": [in_words(MELD_POINTS[suit]) for suit in suits],
        "worth_noun": [as_noun(MELD_POINTS[suit])[:-1] + ending for suit in suits for ending in "aę"],
        "suit": names,
        "meld": [meld_name(suit) for suit in suits],
        "of_meld": of_melds,
        "card": [*(card_name(suit, value) for suit in suits for value in VALUES), *other_cards],
        "melded": [card_name(suit, value) for suit in suits for value in (3, 4)],
        "who": players,
    }
    patterns = (*_CALLS, *(_CLASSIC_CALLS if classic else ()))
    slots = {name: Slot(dict.fromkeys(said, "")) for name, said in forms.items()}
    return Grammar({str: patterns}, slots=slots).phrases
