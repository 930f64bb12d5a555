"""VADER, the baseline that needs no training: its scores, its rules and when it applies."""

from nbcore.vader.scoring import CUT, NORMALISER, explain, in_lexicon, score, sentences, verdict

__all__ = ["CUT", "NORMALISER", "explain", "in_lexicon", "score", "sentences", "verdict"]
