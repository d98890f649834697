"""How long words take to say."""

from referee.polish.sounds import sounds_of


def longest_saying(text: str) -> float:
    """Seconds. A voice that went on for longer probably said more than this text.

    Set by trial. Of 1,129 recordings of single words and numbers, 99% are shorter, and half take under 61%.
    """
    return 1.25 * (0.35 + 0.09 * len(sounds_of(text)) + 0.12 * text.count(" "))
