"""Whether several people said one word at once, and what each of them said."""

from referee.hearing.chorus.evidence import Guess
from referee.hearing.chorus.judge import SpectrumChorusJudge, rule_with_encoder, rule_without_encoder
from referee.hearing.chorus.network import LAYERS

__all__ = ["LAYERS", "Guess", "SpectrumChorusJudge", "rule_with_encoder", "rule_without_encoder"]
