"""What Tysiąc's colours, suits and cards are called. Suits are keyed by their English names."""

from referee.polish.numerals import as_noun

SUIT_NAMES = {
    "blue": "niebieski", "green": "zielony", "purple": "fioletowy", "red": "czerwony",
    "spades": "pik", "clubs": "trefl", "diamonds": "karo", "hearts": "kier",
}  # fmt: skip
RANK_NAMES = {0: "dziewiątka", 2: "walet", 3: "dama", 4: "król", 10: "dziesiątka", 11: "as"}
"""In the ordinary pack, by value."""

_COLOURS = ("blue", "green", "purple", "red")


def colour_name(suit: str, ending: str) -> str:
    """`zielon-a`, `niebiesk-ie`, `czerwon-ego`. A suit of the ordinary pack does not change."""
    name = SUIT_NAMES[suit]
    if suit not in _COLOURS:
        return name
    if name.endswith("ki") and ending[0] in "ye":
        return name + ending.removeprefix("y")
    return name[:-1] + ending


def card_name(suit: str, value: int) -> str:
    """`zielona trójka`, `czerwone zero`, `as kier`."""
    if suit in _COLOURS:
        return f"{colour_name(suit, 'a' if value else 'e')} {as_noun(value)}"
    return f"{RANK_NAMES[value]} {SUIT_NAMES[suit]}"


def meld_name(suit: str) -> str:
    """`zielony meldunek`, `meldunek pik`."""
    return f"{SUIT_NAMES[suit]} meldunek" if suit in _COLOURS else f"meldunek {SUIT_NAMES[suit]}"
