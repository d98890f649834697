"""How letters are called out."""

LETTER_NAMES = {
    "a": "a", "b": "be", "c": "ce", "ć": "cie", "d": "de", "e": "e", "f": "ef", "g": "gie", "h": "ha",
    "i": "i", "j": "jot", "k": "ka", "l": "el", "ł": "eł", "m": "em", "n": "en", "o": "o", "ó": "o z kreską",
    "p": "pe", "r": "er", "s": "es", "ś": "eś", "t": "te", "u": "u", "w": "wu", "z": "zet", "ź": "ziet",
    "ż": "żet",
}  # fmt: skip

EXAMPLES = {
    "a": "Adam", "b": "Barbara", "c": "Celina", "ć": "ćma", "d": "Dorota", "e": "Ewa", "f": "Franek",
    "g": "Grażyna", "h": "Henryk", "i": "Irena", "j": "Jadwiga", "k": "Karol", "l": "Leon", "ł": "Łukasz",
    "m": "Maria", "n": "Natalia", "o": "Olga", "ó": "ósemka", "p": "Paweł", "r": "Roman", "s": "Stefan",
    "ś": "śliwka", "t": "Tomek", "u": "Urszula", "w": "Wanda", "z": "Zenon", "ź": "źrebak", "ż": "żaba",
}  # fmt: skip


def spell(letter: str) -> str:
    """A letter as it is announced, such as "T jak Tomek"."""
    return f"{letter.upper()} jak {EXAMPLES[letter]}"
