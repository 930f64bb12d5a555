"""All that a model makes of a partly labelled sheet, worked out in one job."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from nbcore import bayes
from nbcore.coding.curve import Curve, learning_curve
from nbcore.coding.folds import Learner
from nbcore.coding.forecast import Forecast, make_forecast
from nbcore.coding.labelling import UNLABELLED, Labelling
from nbcore.coding.shares import ClassShare, corrected_shares
from nbcore.corpus import Indices
from nbcore.evaluate.metrics import Metrics
from nbcore.explain import contrast
from nbcore.features import Matrix, Vector
from nbcore.lazy import cached_property
from nbcore.model import Model, train
from nbcore.questions.inspection import telling_words
from nbcore.recipe import Recipe
from nbcore.wordlists import STOP_WORDS

FOLDS = 10
MOST_DOUBTFUL = 200
WORTH_CHECKING, ONE_IN = 20, 10  # disputed labels: so many, or one in ten if that is more


@dataclass(frozen=True, eq=False)
class Study:
    labelling: Labelling
    model: Model  # of all the labels
    verdicts: Indices  # on every row; on a labelled one, by a model that saw no copy of it
    probabilities: Vector  # by the same model, of the row's label or else its verdict; or NaN
    doubtful: list[int]  # unlabelled rows, the closest calls first
    forecast: Forecast
    curve: Curve | None

    @cached_property
    def metrics(self) -> Metrics:
        return self.labelling.judge(self.verdicts[self.labelling.sample])

    @cached_property
    def shares(self) -> dict[str, ClassShare]:
        return corrected_shares(self.labelling, self.forecast)

    @cached_property
    def counted(self) -> dict[str, int]:
        """The plain count of each row's label, or else its verdict."""
        ids, classes = self.labelling.ids, self.labelling.classes
        coded = np.where(ids == UNLABELLED, self.verdicts, ids)
        return {name: int((coded == place).sum()) for place, name in enumerate(classes)}

    @cached_property
    def disputed(self) -> Indices:
        """The labelled rows that get another verdict, the least likely label first. The forecast
        must agree: Naive Bayes alone disputes nearly every label of a rare class."""
        labelled, ids = self.labelling.labelled, self.labelling.ids
        chances = self.forecast.probabilities
        rows = labelled[self.verdicts[labelled] != bayes.NO_VERDICT]
        rows = rows[chances[rows, self.verdicts[rows]] > chances[rows, ids[rows]]]
        most = max(WORTH_CHECKING, len(labelled) // ONE_IN)
        return rows[np.argsort(chances[rows, ids[rows]], kind="stable")[:most]]

    def verdict(self, row: int) -> str | None:
        place = self.verdicts[row]
        return None if place == bayes.NO_VERDICT else self.labelling.classes[place]

    def telling(self, name: str, most: int) -> list[str]:
        """Without words such as "the", which favour a class only by the luck of a few labels."""
        if name not in self.model.classes:
            return []
        place = self.model.classes.index(name)
        places, _ = telling_words(self.model, place, most + len(STOP_WORDS))
        return [word for word in self.model.features.names(places) if word not in STOP_WORDS][:most]

    def typical(self, name: str, most: int) -> list[int]:
        """Labelled rows only: another may be wrong, or be drawn next and give its verdict away."""
        place = self.labelling.classes.index(name)
        rows = np.flatnonzero(self.labelling.ids == place)
        likeliest = rows[np.argsort(-self.forecast.probabilities[rows, place], kind="stable")]
        return list(islice(_different(self.labelling, likeliest, set()), most))


def study(labelling: Labelling, recipe: Recipe) -> Iterator[Study]:
    model, learner = train(labelling.teaching, recipe), Learner(labelling, recipe)
    rows, labelled = np.arange(len(labelling.texts)), labelling.labelled
    scores = scores_of(model, labelling)
    scores[labelled] = learner.out_of_fold(recipe, learner.folds(FOLDS), labelled)
    verdicts = bayes.winners(scores)
    shown = np.where(labelling.ids == UNLABELLED, verdicts, labelling.ids)
    has_none = (shown == bayes.NO_VERDICT) | model.is_margin
    probabilities = np.where(has_none, np.nan, bayes.posteriors(scores)[rows, shown])
    doubtful = most_doubtful(labelling, scores)
    curve = learning_curve(learner, labelling.judge(verdicts[labelling.sample]), FOLDS)
    yield Study(labelling, model, verdicts, probabilities, doubtful, make_forecast(learner), curve)


def scores_of(model: Model, labelling: Labelling) -> Matrix:
    """Texts × the labelling's classes, some of which the model may never have met."""
    scores = np.full((len(labelling.texts), len(labelling.classes)), -np.inf)
    scores[:, list(map(labelling.classes.index, model.classes))] = model.scores(labelling.texts)
    return scores


def most_doubtful(labelling: Labelling, scores: Matrix) -> list[int]:
    """By the lead of the best class over the next. A text is worth asking about only once."""
    rows = np.flatnonzero(labelling.ids == UNLABELLED)
    leads = contrast(np.sort(scores[rows], axis=1).T, -1, -2)
    seen = {_plain(labelling.texts[row]) for row in labelling.labelled}
    closest = rows[np.argsort(leads, kind="stable")]
    return list(islice(_different(labelling, closest, seen), MOST_DOUBTFUL))


def _different(labelling: Labelling, rows: Indices, seen: set[str]) -> Iterator[int]:
    for row in rows.tolist():
        if (text := _plain(labelling.texts[row])) not in seen:
            seen.add(text)
            yield row


def _plain(text: str) -> str:
    return text.strip().casefold()
