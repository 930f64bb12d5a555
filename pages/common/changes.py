"""What the last edit or new setting did: the old model and the new, on the same texts."""

import numpy as np

from pages.common.markup import Html
from pages.common.pipeline import Pipeline
from pages.common.views.changes import changes

MOST_RETESTED = 2000


def what_changed(old: Pipeline | None, new: Pipeline) -> Html | None:
    if old is None:
        return None
    if old.corpus == new.corpus and old.recipe.seed == new.recipe.seed:
        return changes(old, new, _labels(old), _labels(new))
    texts = (new.corpus.texts[row] for row in new.split.judged[:MOST_RETESTED])
    was = np.array(old.model.predict(texts), object)
    return changes(old, new, was, _labels(new)[:MOST_RETESTED])


def _labels(pipeline: Pipeline) -> np.ndarray:
    return np.array([*pipeline.corpus.classes, None], object)[pipeline.verdicts]
