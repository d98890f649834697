"""The words of Tysiąc, in any case and with or without diacritics. Each has a role, written as one letter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.events.tysiac import MELD_POINTS, Suit
from referee.host.grammar import fold, words_of
from referee.host.names import nicknamed
from referee.polish.inflection import genitive, name_forms
from referee.polish.numerals import read_number

PLAYER, NUMBER, RANK, SUIT, BREAK = "P", "N", "R", "S", ","
HAVE, SHOW, BID, PASS, MELD, MELDING = "H", "V", "B", "X", "M", "G"
WITHOUT, REST, COUNT, MUSIK, BOMB, TRUMP = "W", "E", "C", "K", "O", "T"
RAISE, MORE = "U", "Y"

_ADJECTIVE = "(?:[aeiy]|ie|i?ego|i?ej|[iy]mi?|[iy]ch)"
_NOUN = f"(?:|[aiuye]|i?em|ach|ami|ow|ow{_ADJECTIVE})"
_PAST = "(?:l|lem|la|lam)"
_WON = "zebra|zdoby|ugra|uzbiera|naliczy|nazbiera|zgarn[ae]|zrobi"
_HAVE = f"mam|ma|mia{_PAST}|wziale?m?|wziela|wzielam|(?:{_WON}){_PAST}"
_NOT_HAVE = f"nie (?:{_HAVE}|bylo)"
_NO_TRICK = "bezlewy"
_NONE = "(?:zadnej|zadnego|zadnych|ani jednej|ani jednego|ani)"

_ROLES = {
    HAVE: f"{_HAVE}|wyszlo|uzbieralo|(?:za|w|do)pisz",
    SHOW: "pokazuj[ea]|pokaz",
    BID: f"daj[ea]|dam|(?:za)?licytuj[ea]|(?:za)?gram|gra|gra{_PAST}|stawiam?|stawk[aei]|musze"
    "|otwieram?|zaczynam|wchodze|ide|(?:za)?ryzykuje|sprobuje|mowie|zostaje|deklaruje|kontrakt",
    RAISE: "podnos(?:ze|i)|podniose|(?:pod|prze)bij(?:am?|e)|podwyzszam?|dokladam?|doloze"
    "|dorzuc(?:am?|e)|dodaje",
    MORE: "wiecej|wyzej",
    PASS: "pass?|pasuj[ea]|spasuj[ea]?|spasowal(?:[ea]m|a|)|pasik|odpadam?|odpuszczam?|odpuszcze|rezygnuje"
    "|wymiekam?|wysiadam|wypadam",
    MELD: "meldun(?:ek|ku|kiem|ki|kow|kami)|par[aey]|mariaz(?:|u|em)|meldunecz(?:ek|ku)|park[aei]",
    MELDING: f"(?:za)?melduj[ea]|(?:za)?meldowa{_PAST}|zglaszam?|oglaszam?|melduj",
    WITHOUT: "bez|skresl|usun|wycofuje",
    REST: "reszt[aey]",
    COUNT: "(?:po|pod|z|prze)?licz(?:ymy|my|yc|amy|enie|enia|cie)|podlicz|policz|podsumujmy",
    MUSIK: "musik(?:|a|u|i)|mus(?:|a|u|ie)",
    BOMB: "bomb[aey]|bombk[ae]|z?bombuj[ea]|bombarduje",
    TRUMP: "atu|(?:atut|trumf)(?:|em|u|y|a)",
}
_SUITS = {
    Suit.BLUE: f"niebiesk{_ADJECTIVE}",
    Suit.GREEN: f"zielon{_ADJECTIVE}|zielen|zieloniutk{_ADJECTIVE}",
    Suit.PURPLE: f"fiolet{_NOUN}|purpurow{_ADJECTIVE}",
    Suit.RED: f"czerwon{_ADJECTIVE}|czerwien|czerwoniutk{_ADJECTIVE}|czerwieni[ae]?|czerwo",
    Suit.SPADES: f"pik{_NOUN}|win(?:[oa]|em|ie)|winn{_ADJECTIVE}",
    Suit.CLUBS: f"trefl{_NOUN}|zoledz(?:i|ia|ie|iem|iach)|zoladz|zoledn{_ADJECTIVE}",
    Suit.DIAMONDS: f"kar(?:[oa]|em|ze|ach|ow{_ADJECTIVE})|dzwonek|dzwonk{_NOUN}",
    Suit.HEARTS: f"kier{_NOUN}|kierze|serc(?:[ea]|u|ach)",
}
_RANKS = {
    2: "walet(?:|a|em)|jop(?:ek|ka|kiem)",
    3: "dam[aey]|damk[aei]|krolow(?:a|e|ej)",
    4: "krol(?:|a|em)",
    11: "as(?:|a|y|em|ow)",
}
_FILLER = re.compile(
    "no|to|ja|a|wiec|ok|okej|dobra|dobrze|teraz|jeszcze|tez|tylko|az|rowno|rowne|sedzio|prosze|za|do|na|z|ze|w|"
    "we|o|dla|mi|jest|sa|byl[oay]?|punkt(?:|y|ow|u)|pkt|oczek|oczka|oczko|kart(?:ach|y)|kolor(?:|ze|u)|"
    ":|rzucam?|klade|wychodze|zapomnial[ea]m|czyli|jednak|y+|e+|hm+|"
    "dokladnie|cale|raptem|zaledwie|niestety|razem|lacznie|sumie|mnie|moje|sobie|sie|juz|chyba|raczej|"
    "od|przy|po|ostatecznie|oczywiscie|kolei|tym|moja?|marne|ladne|piekn[ya]|lewach|czas|pora|grze|reku|"
    "rece|start|poczatek|okragle|rowniutkie|rowniutko|ino"
)
_ON = "(dalej|wiecej|wyzej)"
_IDIOMS = {
    "koniec (rozdania|partii|kart)|koniec(?=\\W+licz)": "liczymy",
    "(po|juz po) (rozdaniu|grze)|(byla )?ostatnia lewa( poszla)?|[sz]a?konczyl[iy]smy rozdanie": "liczymy",
    "beze mnie|poddaje sie|wycofuje sie|(ja|to ja) (dziekuje|podziekuje)": "pas",
    f"({_ON} )?nie (licytuje|podbijam|przebijam|wchodze|ide|daje|dam)( {_ON})?": "pas",
    "niech (juz )?bedzie": "",
    "(oddaje|poddaje) (gre|rozdanie|partie)": "bomba",
    r"^\W*(no )?(to )?(plus|jeszcze)(?= (10|dziesiec|dych\w+|dyszk\w+)\W*$)": "wiecej",
    "wszystkie( cztery)?(?= dziewiatki)": "cztery",
    "wychodzi mi": "mam",
    "u mnie": "mam",
    f"(nic |niczego )?nie (za)?meldowa{_PAST}( nic| niczego)?": "bez melduje",
    f"{_NOT_HAVE}( {_NONE})? meldunk(u|ow)": "bez melduje",
    f"{_NOT_HAVE}( {_NONE})? as(a|ow)": "bez asa",
    f"(nic|niczego) {_NOT_HAVE}|{_NOT_HAVE} (nic|niczego)": "mam nic",
    f"({_NONE} )?(lewy?|bitki) {_NOT_HAVE}": f"mam {_NO_TRICK}",
    f"({_NOT_HAVE}( {_NONE})?|bez( {_NONE})?|{_NONE}) (lewy?|bitki|bitek|sztycha)": f"mam {_NO_TRICK}",
    f"({_NOT_HAVE}( {_NONE})?|bez( {_NONE})?|{_NONE}) (punktu|punktow)|mam pusto": "mam nic",
    "zero (lew|bitek)": _NO_TRICK,
    "figa z makiem|guzik z petelka": "nic",
    ",? (za|w)pisz( mi)?(?=\\W*$)": "",
    "(karty|wszystkie karty) (zeszly|poszly|sie skonczyly)": "liczymy",
    "reszta (jest |to )?(moja|dla mnie)|moja reszta|biore reszte": "reszta",
    "musik (jest |byl )?pusty|pusty musik|musiku (jest |bylo )?pusto": "musik nic",
}
_SYMBOLS = str.maketrans(
    {
        sign: f" {name} "
        for signs, name in (("♠♤", "pik"), ("♣♧", "trefl"), ("♦♢", "karo"), ("♥♡", "kier"))
        for sign in signs
    }
)
_INITIALS = {"w": "walet", "j": "walet", "d": "dama", "q": "dama", "k": "król", "a": "as"}
# A small "a" or "w" is a word of its own.
_INITIAL = re.compile(
    r"\b[AWJDQKjdqk](?= +(?i:pik|trefl|karo|kier)\b)"
    r"|(?i:(?<=pik )|(?<=trefl )|(?<=karo )|(?<=kier ))[AWJDQKjdqk]\b(?! \w)"
)
_AS_A_NOUN = re.compile(r"\w+k[aei]")
_PIECE = re.compile(r"(?<![^\W_])-\d+|[^\W_]+(?:['’-][^\W\d_]+)*|[,;:+]")


@dataclass(frozen=True)
class Word:
    role: str
    number: int = 0
    suit: Suit | None = None
    player: str | None = None
    noun: bool = False
    """A number said as "czterdziestka"."""
    no_trick: bool = False


def read_words(text: str, players: Sequence[str], classic: bool) -> list[Word] | None:
    """None if any of it is not Tysiąc's."""
    text = " ".join(text.translate(_SYMBOLS).split())
    if not any(len(player) == 1 for player in players):
        text = _INITIAL.sub(lambda initial: _INITIALS[initial[0].lower()], text)
    text = fold(text)
    for idiom, plain in _IDIOMS.items():
        text = re.sub(rf"\b(?:{idiom})\b", plain, text)
    pieces = _PIECE.findall(text)
    words: list[Word] = []
    before = ""
    while pieces:
        names = _names(tuple(players), before in ("dla", "u", "od"))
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
        before = pieces[taken - 1]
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


@lru_cache(maxsize=8)
def _names(players: tuple[str, ...], whose: bool) -> dict[tuple[str, ...], str]:
    """After "dla", "Kamila" is Kamil, even with a Kamila at the table."""
    names = {words_of(form): owners[0] for form, owners in nicknamed(players).items()}
    names |= {words_of(form): player for player in players for form in name_forms(player)}
    names |= {words_of(player): player for player in players}
    return names | {words_of(genitive(player)): player for player in players if whose}


def _word(pieces: list[str], classic: bool) -> tuple[Word | None, int]:
    piece = pieces[0]
    if number := read_number(pieces):
        return Word(NUMBER, number[0], noun=bool(_AS_A_NOUN.fullmatch(piece))), number[1]
    if piece in ("nic", _NO_TRICK):
        return Word(NUMBER, 0, no_trick=piece == _NO_TRICK), 1
    if piece in (",", ";", "+", "i", "oraz", "plus"):
        return Word(BREAK), 1
    for suit, pattern in _SUITS.items():
        if re.fullmatch(pattern, piece):
            return Word(SUIT, suit=Suit.HEARTS if classic and suit is Suit.RED else suit), 1
    for value, pattern in _RANKS.items():
        if re.fullmatch(pattern, piece):
            return Word(RANK, value), 1
    return next((Word(role) for role, pattern in _ROLES.items() if re.fullmatch(pattern, piece)), None), 1
