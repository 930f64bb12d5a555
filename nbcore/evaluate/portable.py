"""A model that is light enough to send between processes."""

from dataclasses import replace

from scipy.sparse import csr_array

from nbcore.corpus import Corpus
from nbcore.counting.bag import Bag
from nbcore.model import Model


def without_texts(model: Model) -> Model:
    """It scores and explains new texts as before, but cannot show or recount its training texts."""
    features, corpus, nothing = model.features, model.features.bag.corpus, csr_array((0, 0))
    # One stand-in for each class takes the place of all its texts, so the class sizes hold.
    bag = Bag(Corpus(corpus.classes, corpus.classes), features.bag.terms, nothing)
    rows = corpus.class_ids[features.rows]
    return replace(model, features=replace(features, bag=bag, rows=rows, counts=nothing))
