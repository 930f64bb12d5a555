"""A partly labelled sheet as the statistics see it. This is all that a job is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nbcore.corpus import Corpus, Indices
from nbcore.errors import InputError
from nbcore.evaluate.metrics import Metrics
from nbcore.lazy import cached_property

UNLABELLED = -1
MAX_SCORES = 20_000_000  # texts × classes


@dataclass(frozen=True, eq=False)
class Labelling:
    texts: Sequence[str]
    classes: tuple[str, ...]
    ids: Indices  # each text's label, as a place in `classes`, or UNLABELLED
    first_ids: Indices  # the same before any correction
    sample: Indices  # the labelled rows of the random sample: these alone may measure anything
    skipped: Indices  # the rest of the random sample
    teacher: Corpus | None = None  # labelled texts from elsewhere, which only teach

    def __post_init__(self) -> None:
        if len(self.texts) * len(self.classes) > MAX_SCORES:
            raise InputError(
                f"{len(self.texts):,} texts × {len(self.classes)} classes is past the limit of "
                f"{MAX_SCORES:,}. Use fewer rows, or fewer classes."
            )

    @cached_property
    def labelled(self) -> Indices:
        return np.flatnonzero(self.ids != UNLABELLED)

    @property
    def skipped_share(self) -> float:
        return len(self.skipped) / max(len(self.sample) + len(self.skipped), 1)

    @cached_property
    def teaching(self) -> Corpus:
        """All that a model can learn from: the labelled rows, then the teacher's."""
        texts = [self.texts[row] for row in self.labelled]
        labels = [self.classes[place] for place in self.ids[self.labelled]]
        teacher = self.teacher or Corpus([], [])
        return Corpus([*texts, *teacher.texts], [*labels, *teacher.labels])

    def judge(self, verdicts: Indices) -> Metrics:
        """Verdicts on the sample against its labels as first given. A label that was corrected
        because the model disputed it would flatter the model."""
        return Metrics(self.first_ids[self.sample], verdicts, self.classes)

    def only_labelled(self) -> "Labelling":
        rows = self.labelled
        return replace(
            self,
            texts=[self.texts[row] for row in rows],
            ids=self.ids[rows],
            first_ids=self.first_ids[rows],
            sample=np.searchsorted(rows, self.sample),
            skipped=rows[:0],
        )
