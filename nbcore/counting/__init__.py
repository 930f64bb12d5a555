"""Counting words, quickly. To follow Naive Bayes, `count_terms` is all that you need of it.

`white_space` and `stream` turn texts into runs of integers, `bag` tallies those, `columns` picks a
vocabulary out of the tally, and `weights` works on the sparse matrix that results.
"""

from nbcore.corpus import Corpus
from nbcore.counting.bag import Bag, count_texts
from nbcore.recipe import Recipe


def count_terms(corpus: Corpus, recipe: Recipe) -> Bag:
    """How often each term occurs in each text. A test holds the counts to these very lines:

        bags = [Counter(ngrams(tokenize(text, recipe), recipe)) for text in corpus.texts]
        vocabulary = sorted(set().union(*bags))
        counts = [[bag[term] for term in vocabulary] for bag in bags]

    Only the form differs: zeros are not stored, and shorter n-grams come before longer ones.
    """
    return Bag(corpus, *count_texts(corpus.texts, recipe))
