"""Everything that follows from a corpus and a recipe, worked out in stages.

Stages are cached apart, so moving α never tokenizes again. Results for samples are shared by all
users. Those for a user's own corpus lie on that user's shelf, and go when the session does.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from nbcore.corpus import Corpus, Indices
from nbcore.counting.bag import Bag, count_texts
from nbcore.counting.footprint import footprint, utf8_size
from nbcore.counting.stream import counting_seconds, refuse_if_too_large
from nbcore.errors import InputError
from nbcore.evaluate.cross_validation import NO_SAMPLE
from nbcore.features import Features, for_features, with_vocabulary
from nbcore.jobs import BUDGET
from nbcore.model import Explanation, Model, fit, fit_scorer
from nbcore.questions.examples import Examples
from nbcore.recipe import Recipe
from nbcore.sources.editing import split_like
from nbcore.splitting import Split, hold_out
from nbcore.vader.polarity import Polarity, polarity
from pages.common.inputs import state
from pages.common.inputs.state import Source
from pages.common.palette import Palette
from pages.common.server import shelves, tuning, workers

Result = TypeVar("Result")

MAX_TEXT = 200_000  # characters in the live box
SHARED_ENTRIES = 64
QUICK_CELLS = 100_000  # filled cells on which a library's classifier trains in a moment
# These follow from the texts, labels and recipe alone, so users with equal corpora hold one copy.
IN_COMMON = {"split", "bag", "rows", "counts", "weights", "model", "verdicts", "examples"}


def _for_this_run(work: Callable[["Pipeline"], Result]) -> property:
    """Like cached_property, but forgotten with the thread that draws the page. Streamlit keeps a
    page's pipeline for as long as the page is open, and its model could then never be dropped."""

    def get(self: "Pipeline") -> Result:
        parts, name = vars(self._per_thread), work.__name__
        if name not in parts:
            parts[name] = work(self)
        return parts[name]

    return property(get, doc=work.__doc__)


if TYPE_CHECKING:
    part = property
else:
    part = _for_this_run


@dataclass(frozen=True)
class Pipeline:
    """Each part is worked out when first asked for, and may raise an InputError then."""

    source: Source
    recipe: Recipe
    _per_thread: Any = field(default_factory=threading.local, init=False, compare=False, repr=False)

    @property
    def corpus(self) -> Corpus:
        return self.source.corpus

    def but(self, **settings: Any) -> "Pipeline":
        return Pipeline(self.source, self.recipe.but(**settings))

    def cached(self, stage: str, key: object, build: Callable[[], Result], keep: int = 3) -> Result:
        """`build()`, once for this corpus and `key`. The key must never hold the user's text."""
        slot = self._slot(stage, key, keep)
        if not slot.is_filled and self.source.kind != "sample":
            workers.wait_for_room(self.footprint)
        return slot.value(build)

    @part
    def footprint(self) -> int:
        """The bytes to set aside for work on it. Zero for a model too large ever to be built."""
        return self._size if BUDGET.could_fit(self._size) else 0

    @part
    def split(self) -> Split:
        return self.cached(
            "split", self.recipe.seed, lambda: hold_out(self.corpus, self.recipe.seed)
        )

    @part
    def bag(self) -> Bag:
        BUDGET.require(self._size)
        settings = self.recipe.up_to("ngram_range")
        return self.cached("bag", settings.changes(), lambda: self._count(settings))

    @part
    def features(self) -> Features:
        self.corpus.require_two_classes()
        settings, seed = for_features(self.recipe), self.recipe.seed
        limits = settings.up_to("max_features")
        rows_key = (self.bag.terms.recipe.changes(), seed)
        every = self.cached("rows", rows_key, lambda: Features.of(self.bag, self.split.train), 2)
        counts = self.cached(
            "counts", (limits.changes(), seed), lambda: with_vocabulary(every, limits)
        )
        if settings == limits:
            return counts
        key = (settings.changes(), seed)
        return self.cached("weights", key, lambda: replace(counts, recipe=settings), keep=2)

    @part
    def model(self) -> Model:
        return self.cached("model", self.recipe.changes(), self._fit)

    @part
    def verdicts(self) -> Indices:
        """The model's class for each of `split.judged`."""
        key = self.recipe.changes()
        return self.cached("verdicts", key, lambda: self.model.predict_rows(self.split.judged), 16)

    @property
    def accuracy(self) -> float:
        return float((self.verdicts == self.corpus.true_ids[self.split.judged]).mean())

    @part
    def polarity(self) -> Polarity:
        told = (self.source.positive, self.source.negative)
        return self.cached("polarity", told, lambda: polarity(self.corpus, *told))

    @part
    def palette(self) -> Palette:
        return Palette(self.corpus.classes, self.source.positive)

    @part
    def examples(self) -> Examples:
        key = (self.features.recipe.changes(), self.recipe.seed)
        return self.cached("examples", key, lambda: Examples(self.features), keep=1)

    def require_a_sample(self) -> None:
        """With nothing held out, pages score all the texts. Those of a project may be no sample."""
        if self.corpus.unscored and not self.split.holds_out:
            raise InputError(NO_SAMPLE)

    def explain(self, text: str) -> Explanation:
        return self.model.explain(within_limit(text))

    def keep_bag(self, bag: Bag) -> None:
        """Take a count of this corpus that was made elsewhere."""
        self._slot("bag", bag.terms.recipe.changes(), 3).value(lambda: bag)

    @part
    def _size(self) -> int:
        return footprint(utf8_size(self.corpus), len(self.corpus.classes), self.recipe)

    def _slot(self, stage: str, key: object, keep: int) -> shelves.Slot:
        place = f"{self.corpus.digest} {key!r}"
        if self.source.kind == "sample":
            return shelves.FOR_SAMPLES.slot(stage, place, SHARED_ENTRIES)
        return shelves.mine().slot(stage, place, keep, stage in IN_COMMON)

    def _fit(self) -> Model:
        features, recipe = self.features, self.recipe
        if recipe.kind.naive_bayes or features.counts.nnz < QUICK_CELLS:
            return fit(features, recipe)
        with st.spinner("Training…"):
            return Model(recipe, features, workers.call(fit_scorer, features, recipe))

    def _count(self, settings: Recipe) -> Bag:
        return Bag(self.corpus, *counted(count_texts, self.corpus.texts, settings))


@dataclass(frozen=True)
class BeforeEdit(Pipeline):
    """The corpus before an edit, holding out the texts that are held out after it."""

    after: Pipeline

    @part
    def own_split(self) -> Split:
        return Pipeline(self.source, self.recipe).split

    @part
    def split(self) -> Split:
        old, new = (self.corpus, self.own_split), (self.after.corpus, self.after.split)
        return self.cached("split", self.recipe.seed, lambda: split_like(*old, *new))

    def _slot(self, stage: str, key: object, keep: int) -> shelves.Slot:
        if stage == "bag":  # the one stage that does not depend on the split
            return super()._slot(stage, key, keep)
        digests = f"{self.corpus.digest} {self.after.corpus.digest}"
        return shelves.mine().slot(f"{stage} before", f"{digests} {key!r}", 1)


def current() -> Pipeline:
    mine = state.inputs()
    return Pipeline(mine.source, mine.recipe)


def previous() -> Pipeline | None:
    """The pipeline before the last edit or new setting, if it had a model."""
    before, now = state.inputs().before, current()
    if before is None:
        return None
    pipeline = Pipeline(*before) if before[0].corpus == now.corpus else BeforeEdit(*before, now)
    try:
        return pipeline if pipeline.model else None
    except InputError:
        return None


def counted(count: Callable[..., Result], texts: Sequence[str], settings: Recipe) -> Result:
    """`count(texts, settings)`, in a worker if it is slow: here it would hold up the class."""
    characters = sum(map(len, texts))
    refuse_if_too_large(characters, settings)
    with st.spinner("Counting words…"):
        slow = tuning.is_felt(counting_seconds(characters, settings))
        return workers.call(count, texts, settings, slow=slow)


def within_limit(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InputError(f"Your text has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    return text
