"""VADER, the baseline that needs no training: its scores, its rules and when it applies."""

from nbcore.vader.scoring import (
    CUT,
    LONGEST,
    NORMALISER,
    explain,
    in_lexicon,
    pieces,
    score,
    verdict,
)

__all__ = ["CUT", "LONGEST", "NORMALISER", "explain", "in_lexicon", "pieces", "score", "verdict"]
