"""The words of Tysiąc, in any case and with or without diacritics. Each has a role, written as one letter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.events.tysiac import MELD_POINTS, Suit
from referee.host.grammar import fold, words_of
from referee.polish.inflection import name_forms
from referee.polish.numerals import read_number

PLAYER, NUMBER, RANK, SUIT, BREAK = "P", "N", "R", "S", ","
HAVE, SHOW, BID, PASS, MELD, MELDING = "H", "V", "B", "X", "M", "G"
WITHOUT, REST, COUNT, MUSIK, BOMB, TRUMP = "W", "E", "C", "K", "O", "T"

_ADJECTIVE = "(?:[aeiy]|ie|i?ego|i?ej|[iy]mi?|[iy]ch)"
_NOUN = f"(?:|[aiuye]|i?em|ach|ami|ow|ow{_ADJECTIVE})"
_PAST = "(?:l|lem|la|lam)"
_HAVE = f"mam|ma|mia{_PAST}|wziale?m?|wziela|wzielam|(?:zebra|zdoby|ugra|uzbiera|naliczy){_PAST}"
_NOT_HAVE = f"nie (?:{_HAVE}|bylo)"
_NONE = "(?:zadnej|zadnego|zadnych|ani jednej|ani jednego|ani)"

_ROLES = {
    HAVE: f"{_HAVE}|wyszlo",
    SHOW: "pokazuj[ea]|pokaz",
    BID: f"daj[ea]|dam|licytuj[ea]|gram|gra|gra{_PAST}|podnos(?:ze|i)|podbijam?|stawiam?|stawk[aei]|musze",
    PASS: "pass?|pasuj[ea]|spasuj[ea]|spasowal[ea]m|pasik|odpadam?",
    MELD: "meldun(?:ek|ku|kiem|ki|kow|kami)|par[aey]|mariaz(?:|u|em)",
    MELDING: f"(?:za)?melduj[ea]|(?:za)?meldowa{_PAST}|zglaszam?",
    WITHOUT: "bez|skresl|usun|wycofuje",
    REST: "reszt[aey]",
    COUNT: "liczymy|liczenie|podliczamy|policzmy",
    MUSIK: "musik(?:|a|u|i)",
    BOMB: "bomb[aey]|bombuj[ea]",
    TRUMP: "atu|atut(?:|em|u|y)",
}
_SUITS = {
    Suit.BLUE: f"niebiesk{_ADJECTIVE}",
    Suit.GREEN: f"zielon{_ADJECTIVE}|zielen",
    Suit.PURPLE: f"fiolet{_NOUN}|purpurow{_ADJECTIVE}",
    Suit.RED: f"czerwon{_ADJECTIVE}|czerwien|czerwieni[ae]?|czerwo",
    Suit.SPADES: f"pik{_NOUN}|win(?:[oa]|em|ie)|winn{_ADJECTIVE}",
    Suit.CLUBS: f"trefl{_NOUN}|zoledz(?:i|ia|ie|iem|iach)|zoladz|zoledn{_ADJECTIVE}",
    Suit.DIAMONDS: f"kar(?:[oa]|em|ze|ach|ow{_ADJECTIVE})|dzwonek|dzwonk{_NOUN}",
    Suit.HEARTS: f"kier{_NOUN}|kierze",
}
_RANKS = {
    2: "walet(?:|a|em)|jop(?:ek|ka|kiem)",
    3: "dam[aey]|damk[aei]",
    4: "krol(?:|a|em)",
    11: "as(?:|a|y|em|ow)",
}
_FILLER = re.compile(
    "no|to|ja|a|wiec|ok|okej|dobra|dobrze|teraz|jeszcze|tez|tylko|az|rowno|rowne|sedzio|prosze|za|do|na|z|ze|w|"
    "we|o|dla|mi|jest|sa|byl[oay]?|punkt(?:|y|ow|u)|pkt|oczek|oczka|oczko|kart(?:ach|y)|kolor(?:|ze|u)|"
    ":|rzucam?|klade|wychodze|zapomnial[ea]m|czyli|jednak|y+|e+|hm+"
)
_IDIOMS = {
    "koniec (rozdania|partii)": "liczymy",
    "u mnie": "mam",
    f"(nic |niczego )?nie (za)?meldowa{_PAST}( nic| niczego)?": "bez melduje",
    f"{_NOT_HAVE}( {_NONE})? meldunk(u|ow)": "bez melduje",
    f"{_NOT_HAVE}( {_NONE})? as(a|ow)": "bez asa",
    f"(nic|niczego) {_NOT_HAVE}|{_NOT_HAVE} (nic|niczego)": "mam nic",
    f"({_NOT_HAVE}( {_NONE})?|bez( {_NONE})?|{_NONE}) (lewy?|punktu|punktow)": "mam nic",
    "zero lew": "zero",
    "reszta (jest |to )?(moja|dla mnie)|moja reszta|biore reszte": "reszta",
    "musik (jest |byl )?pusty|pusty musik|musiku (jest |bylo )?pusto": "musik nic",
}
_PIECE = re.compile(r"(?<![^\W_])-\d+|[^\W_]+(?:['’-][^\W\d_]+)*|[,;:+]")


@dataclass(frozen=True)
class Word:
    role: str
    number: int = 0
    suit: Suit | None = None
    player: str | None = None


def read_words(text: str, players: Sequence[str], classic: bool) -> list[Word] | None:
    """None if any of it is not Tysiąc's."""
    text = fold(text)
    for idiom, plain in _IDIOMS.items():
        text = re.sub(rf"\b(?:{idiom})\b", plain, text)
    pieces = _PIECE.findall(text)
    names = _names(tuple(players))
    words: list[Word] = []
    while pieces:
        name = max((name for name in names if tuple(pieces[: len(name)]) == name), key=len, default=())
        word, taken = _word(pieces, classic)
        if name and (word is None or len(name) > taken or pieces[taken : taken + 1] == [":"]):
            word, taken = Word(PLAYER, player=names[name]), len(name)
        elif word and word.role in (SUIT, RANK) and name and name == words_of(names[name]):
            word = replace(word, player=names[name])
        if word:
            words.append(word)
        elif not _FILLER.fullmatch(pieces[0]):
            return None
        del pieces[:taken]
    return _settle_names(words)


def _settle_names(words: list[Word]) -> list[Word]:
    """A player may be called Kara or Król. The name wins, except where only a suit or a card can stand."""
    for at, word in enumerate(words):
        if word.player and word.role != PLAYER:
            named = not _is_cards_word(words, at)
            words[at] = Word(PLAYER, player=word.player) if named else replace(word, player=None)
    return words


def _is_cards_word(words: list[Word], at: int) -> bool:
    roles = "".join(word.role for word in words)
    before, after = roles[:at], roles[at + 1 :]
    if before.endswith((PLAYER, HAVE, SHOW, MELD, MELDING, WITHOUT, MUSIK, TRUMP)):
        return True
    if roles[at] == RANK:
        return before.endswith(SUIT) or after.startswith(SUIT)
    if before.endswith(RANK) or re.match("[RM](?!S)", after):
        return True
    if after and not after.startswith(BREAK):
        return False
    if before.endswith(NUMBER):
        number, suit = words[at - 1].number, words[at].suit
        return number in (9, 10) or number > 100 or (suit is not None and number == MELD_POINTS[suit])
    return before.endswith(BREAK) or roles == SUIT


@lru_cache(maxsize=4)
def _names(players: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    inflected = {words_of(form): player for player in players for form in name_forms(player)}
    return inflected | {words_of(player): player for player in players}


def _word(pieces: list[str], classic: bool) -> tuple[Word | None, int]:
    piece = pieces[0]
    if number := read_number(pieces):
        return Word(NUMBER, number[0]), number[1]
    if piece == "nic":
        return Word(NUMBER, 0), 1
    if piece in (",", ";", "+", "i", "oraz", "plus"):
        return Word(BREAK), 1
    for suit, pattern in _SUITS.items():
        if re.fullmatch(pattern, piece):
            return Word(SUIT, suit=Suit.HEARTS if classic and suit is Suit.RED else suit), 1
    for value, pattern in _RANKS.items():
        if re.fullmatch(pattern, piece):
            return Word(RANK, value), 1
    return next((Word(role) for role, pattern in _ROLES.items() if re.fullmatch(pattern, piece)), None), 1
