"""The memory that a model will take, judged before any word is counted.

The figures are a little above the peaks traced on reviews, headlines and Chinese.
"""

from nbcore.corpus import Corpus
from nbcore.recipe import Recipe

BYTES_IN_A_WORD = 5
PER_OCCURRENCE, PER_TERM, PER_TERM_AND_CLASS = 35, 100, 32
# The share of the 1-grams, 2-grams and so on that are distinct.
DISTINCT_WORDS, DISTINCT_CHARACTERS = (0.05, 0.35, 0.6), (0.0, 0.0, 0.02, 0.06, 0.15)


def utf8_size(corpus: Corpus) -> int:
    """From a sample of the texts. A Chinese character is three bytes, and a token of its own."""
    sample = "".join(text[:100] for text in corpus.texts[:: len(corpus) // 50 + 1])
    return corpus.characters * len(sample.encode(errors="replace")) // max(1, len(sample))


def footprint(text_bytes: int, classes: int, recipe: Recipe) -> int:
    """Bytes at the peak of counting, training and testing on this much UTF-8."""
    by_character = recipe.tokenizer == "characters"
    tokens = text_bytes if by_character else text_bytes / BYTES_IN_A_WORD
    lengths = (DISTINCT_CHARACTERS if by_character else DISTINCT_WORDS)[: recipe.ngram_range[1]]
    terms = tokens * sum(lengths)
    vocabulary = min(terms / recipe.min_df, recipe.max_features or terms)
    counting = tokens * len(lengths) * PER_OCCURRENCE + terms * PER_TERM
    return int(counting + vocabulary * classes * PER_TERM_AND_CLASS)
