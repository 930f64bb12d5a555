"""Text classification that shows its arithmetic."""

from nbcore.corpus import Corpus
from nbcore.errors import InputError

__all__ = ["Corpus", "InputError"]
