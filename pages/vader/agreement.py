"""Where VADER and a trained model agree."""

from dataclasses import dataclass

import numpy as np

from nbcore.bayes import NO_VERDICT
from nbcore.corpus import Indices
from nbcore.evaluate.metrics import Metrics, Share


@dataclass(frozen=True, eq=False)
class Agreement:
    """VADER and a trained model on the same texts. A "place" is a text's place among them."""

    vader: Metrics
    model: Metrics

    def cell(self, vader_id: int, model_id: int) -> Indices:
        """The places of the texts that got these two verdicts."""
        by_vader, by_model = self.vader.predicted_ids, self.model.predicted_ids
        return np.flatnonzero((by_vader == vader_id) & (by_model == model_id))

    def where(self, vader_right: bool, model_right: bool) -> Indices:
        by_vader, by_model = self.vader.is_right, self.model.is_right
        return np.flatnonzero((by_vader == vader_right) & (by_model == model_right))

    @property
    def same(self) -> Share:
        """Two refusals to give a verdict are not agreement."""
        ids = self.vader.predicted_ids
        return Share(int(((ids == self.model.predicted_ids) & (ids != NO_VERDICT)).sum()), len(ids))

    def right_when_vader_speaks(self, metrics: Metrics) -> Share:
        speaks = self.vader.predicted_ids != NO_VERDICT
        return Share(int(metrics.is_right[speaks].sum()), int(speaks.sum()))
