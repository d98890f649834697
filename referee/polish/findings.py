"""What the validator can find wrong with an attempt."""

from dataclasses import dataclass
from enum import StrEnum


class Code(StrEnum):
    WRONG_LETTER = "wrong_letter"
    NOT_SINGLE_WORD = "not_single_word"
    NOT_IN_DICTIONARY = "not_in_dictionary"
    OFF_THEME = "off_theme"
    CLUE_NOT_SINGLE_WORD = "clue_not_single_word"
    CLUE_IS_WORD = "clue_is_word"
    CLUE_SAME_STEM = "clue_same_stem"
    CLUE_IS_TRANSLATION = "clue_is_translation"
    CLUE_USED = "clue_used"


@dataclass(frozen=True)
class Finding:
    code: Code
    reason: str
    """One Polish sentence, fit to be spoken."""


@dataclass(frozen=True)
class Verdict:
    fouls: tuple[Finding, ...] = ()
    doubts: tuple[Finding, ...] = ()
    """For the table to decide."""
    suggestions: tuple[str, ...] = ()
    """Dictionary words close to one that the dictionary lacks."""

    @classmethod
    def of(cls, code: Code, reason: str, *, sure: bool = True) -> "Verdict":
        found = (Finding(code, reason),)
        return cls(fouls=found) if sure else cls(doubts=found)

    def __add__(self, other: "Verdict") -> "Verdict":
        """Both verdicts' findings, each code once; a foul outweighs a doubt."""
        first: dict[Code, Finding] = {}
        for finding in self.fouls + other.fouls:
            first.setdefault(finding.code, finding)
        fouls = len(first)
        for finding in self.doubts + other.doubts:
            first.setdefault(finding.code, finding)
        findings = tuple(first.values())
        return Verdict(findings[:fouls], findings[fouls:], self.suggestions + other.suggestions)
