"""What the players are likely to answer."""

from referee.games.word.deck import Theme
from referee.polish.associations import weigh_answers
from referee.polish.themes import likely_answers


def answer_chances(theme: Theme, letter: str | None, clue: str = "") -> dict[str, float]:
    answers = likely_answers(theme.text, letter, theme.examples, theme.spelling) if theme.text else ()
    return weigh_answers(answers, clue, theme.examples)
