"""Rules on an attempt's words: is the word legal, is the clue legal, and are they legal together?"""

from collections.abc import Iterable, Sequence

from referee.polish import lexemes
from referee.polish.endings import guessed_bases
from referee.polish.findings import Code, Finding, Verdict
from referee.polish.inflection import counted
from referee.polish.sounds import homophones, sound_key
from referee.polish.spelling import complaint
from referee.polish.standing import Standing, standing_of
from referee.polish.stems import shared_stem
from referee.polish.suggestions import suggestions
from referee.polish.text import solid, without_accents, words_in
from referee.polish.themes import is_off_theme
from referee.polish.translations import as_translation
from referee.polish.vocabulary import bare, zipf
from referee.polish.vulgar import is_vulgar

__all__ = ["Code", "Finding", "Validator", "Verdict"]

_LONGEST_WORD = 60
_NOT_IN_DICTIONARY = {
    Standing.IN_USE: "Słowa {} nie ma w słowniku, ale jest w użyciu.",
    Standing.RARE: "Słowo {} znam tylko jako rzadką nazwę albo dawny wyraz.",
    Standing.UNKNOWN: "Nie znam słowa {}.",
    Standing.NO_WORD: "Słowa {} nie ma w słowniku.",
}


def _quoted(word: str) -> str:
    """A reason is spoken aloud, so it gives only the first letter of a vulgar word."""
    if is_vulgar(word[:_LONGEST_WORD]):
        return f"na literę {word[0].upper()}"
    return f"„{word[:_LONGEST_WORD]}”"


def _key(text: str) -> str:
    return " ".join(words_in(text)).lower()


class Validator:
    """`accepted` are words that count although the dictionary lacks them.

    With `merge_diacritics`, a letter and its accented forms are one letter: `łódka` is an L word.
    With `strict_dictionary`, a word that Poles commonly write but the dictionary lacks is a doubt.
    """

    def __init__(
        self, accepted: Iterable[str] = (), merge_diacritics: bool = False, strict_dictionary: bool = False
    ) -> None:
        self._accepted = {bare(_key(word)) for word in accepted}
        self._merge_diacritics = merge_diacritics
        self._strict_dictionary = strict_dictionary

    def load(self) -> None:
        """Reads every table now, so that the first ruling is as quick as the rest."""
        self.check(letter="k", word="kotq", clue="kotkowatość")
        self.check_fit("kotek", "Ptaki")
        counted(2, "litera")

    def check(
        self, *, letter: str, word: str, clue: str, used: Iterable[str] = (), spelling: str = ""
    ) -> Verdict:
        return (
            self.check_word(word, letter, spelling)
            + self.check_clue(clue, used)
            + self.check_pair(word, clue)
        )

    def check_word(self, word: str, letter: str, spelling: str = "") -> Verdict:
        """A word that is not legal passes if one that sounds the same is: `hart` for `chart` on C."""
        words = words_in(word)
        if not words:
            return Verdict.of(Code.NOT_SINGLE_WORD, "Nie padło żadne słowo.")
        if len(words) > 1:
            several = Verdict.of(
                Code.NOT_SINGLE_WORD, f"Odpowiedź {_quoted(' '.join(words))} to nie jedno słowo."
            )
            return several + self._check_letter(words[0], letter)
        unknown = self._check_dictionary(words[0])
        verdict = self._check_letter(words[0], letter) + _check_theme(words[0], spelling)
        if verdict.fouls and not unknown.fouls:
            for other in filter(zipf, homophones(words[0])):
                if not (self._check_letter(other, letter) + _check_theme(other, spelling)).fouls:
                    return Verdict()
        return verdict + unknown

    def check_fit(self, word: str, theme: str, examples: Sequence[str] = ()) -> Verdict:
        """A doubt about a word that plainly doesn't fit a loose theme; never a foul."""
        if not is_off_theme(word[:_LONGEST_WORD], theme, examples):
            return Verdict()
        return Verdict.of(
            Code.OFF_THEME, f"Słowo {_quoted(words_in(word)[0])} chyba nie pasuje do tematu.", sure=False
        )

    def check_clue(self, clue: str, used: Iterable[str] = ()) -> Verdict:
        words = words_in(clue)
        if not words:
            return Verdict.of(Code.CLUE_NOT_SINGLE_WORD, "Nie padła żadna podpowiedź.")
        verdict = Verdict()
        if len(words) > 1:
            reason = f"Podpowiedź {_quoted(' '.join(words))} to nie jedno słowo."
            verdict = Verdict.of(Code.CLUE_NOT_SINGLE_WORD, reason)
        for earlier in used:
            verdict += _check_reuse(words, words_in(earlier))
        return verdict

    def check_pair(self, word: str, clue: str) -> Verdict:
        verdict = Verdict()
        for answer in words_in(word)[:4]:
            for hint in words_in(clue)[:4]:
                verdict += _check_pair(answer[:_LONGEST_WORD], hint[:_LONGEST_WORD])
        return verdict

    def same_answer(self, a: str, b: str) -> bool:
        """The same form, or forms that sound alike. Silence is no answer."""
        return bool(_key(a)) and sound_key(_key(a)) == sound_key(_key(b))

    def same_lexeme(self, a: str, b: str) -> bool:
        """Whether they are surely forms of one word."""
        return bool(_check_reuse(words_in(a), words_in(b)).fouls)

    def _check_letter(self, word: str, letter: str) -> Verdict:
        first, wanted = word[0].lower(), _key(letter) or letter.lower()
        # A foreign accent, as in Émile, makes no other letter.
        if self._merge_diacritics or first not in "ąćęłńóśźż":
            first = without_accents(first)
        if first == (without_accents(wanted) if self._merge_diacritics else wanted):
            return Verdict()
        return Verdict.of(
            Code.WRONG_LETTER, f"Słowo {_quoted(word)} nie zaczyna się na literę {wanted.upper()}."
        )

    def _check_dictionary(self, word: str) -> Verdict:
        standing = standing_of(word) if len(word) <= _LONGEST_WORD else Standing.NO_WORD
        passes = standing is Standing.ENTRY or (standing is Standing.IN_USE and not self._strict_dictionary)
        if passes or bare(word) in self._accepted:
            return Verdict()
        if not self._accepted.isdisjoint(guessed_bases(bare(word[:_LONGEST_WORD]))):
            standing = Standing.IN_USE
        finding = Finding(Code.NOT_IN_DICTIONARY, _NOT_IN_DICTIONARY[standing].format(_quoted(word)))
        close = tuple(other for other in suggestions(word[:_LONGEST_WORD]) if not is_vulgar(other))
        if standing is Standing.NO_WORD:
            return Verdict(fouls=(finding,), suggestions=close)
        return Verdict(doubts=(finding,), suggestions=close)


def _check_theme(word: str, spelling: str) -> Verdict:
    if spelling and (problem := complaint(word, spelling)):
        return Verdict.of(Code.OFF_THEME, f"Słowo {_quoted(word)} nie pasuje do tematu, bo {problem}.")
    return Verdict()


def _check_reuse(clue: list[str], earlier: list[str]) -> Verdict:
    if not clue or len(clue) != len(earlier):
        return Verdict()
    same = [lexemes.same_lexeme(a, b) for a, b in zip(clue, earlier, strict=True)]
    if False in same:
        return Verdict()
    now, before = " ".join(clue), " ".join(earlier)
    if solid(now) == solid(before):
        return Verdict.of(Code.CLUE_USED, f"Słowo {_quoted(now)} już padło w tej grze.")
    if all(same):
        return Verdict.of(
            Code.CLUE_USED, f"Podpowiedź {_quoted(now)} już padła jako słowo {_quoted(before)}."
        )
    reason = f"Podpowiedź {_quoted(now)} może być formą słowa {_quoted(before)}, które już padło."
    return Verdict.of(Code.CLUE_USED, reason, sure=False)


def _check_pair(word: str, clue: str) -> Verdict:
    if solid(word) == solid(clue):
        return Verdict.of(Code.CLUE_IS_WORD, "Podpowiedź i odpowiedź to jedno i to samo słowo.")
    hint, answer = f"Podpowiedź {_quoted(clue)}", _quoted(word)
    same = lexemes.same_lexeme(word, clue)
    if same:
        return Verdict.of(Code.CLUE_IS_WORD, f"{hint} to tylko inna forma słowa {answer}.")
    verdict = Verdict()
    shared = shared_stem(word, clue)
    if shared and (shared.sure or same is not None):
        if shared.stem and not is_vulgar(f"{word} {clue} {shared.stem}"):
            kinship = f"{'mają' if shared.sure else 'mogą mieć'} wspólny rdzeń „{shared.stem}”"
        else:
            kinship = "to wyrazy pokrewne" if shared.sure else "mogą być wyrazami pokrewnymi"
        reason = f"{hint} i słowo {answer} {kinship}."
        verdict = Verdict.of(Code.CLUE_SAME_STEM, reason, sure=shared.sure)
    elif same is None:
        verdict = Verdict.of(Code.CLUE_IS_WORD, f"{hint} może być formą słowa {answer}.", sure=False)
    elif sound_key(word) == sound_key(clue):
        verdict = Verdict.of(Code.CLUE_IS_WORD, f"{hint} brzmi tak samo jak słowo {answer}.", sure=False)
    if found := as_translation(word, clue):
        meaning = f"słowo {answer} po {found.language}"
        if found.also_polish:
            reason = f"{hint} to polskie słowo, ale także {meaning}."
        else:
            reason = f"{hint} to {meaning}." if found.sure else f"{hint} to chyba {meaning}."
        verdict += Verdict.of(Code.CLUE_IS_TRANSLATION, reason, sure=found.sure)
    return verdict
