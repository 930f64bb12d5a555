"""Text classification that shows its arithmetic."""

from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.evaluate.cross_validation import cross_validate
from nbcore.model import train
from nbcore.reading import read_corpus
from nbcore.recipe import Recipe
from nbcore.samples import load_sample

__all__ = [
    "Corpus",
    "InputError",
    "Recipe",
    "cross_validate",
    "load_sample",
    "read_corpus",
    "train",
]
