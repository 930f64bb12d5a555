"""Everything that follows from a corpus and a recipe, worked out in stages.

Stages are cached apart, so moving α never tokenizes again. Results for samples are shared by all
users; those for a user's own corpus belong to that user's session and go when it does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

import streamlit as st

from nbcore.corpus import Corpus, Indices
from nbcore.counting.bag import Bag, count_texts
from nbcore.counting.stream import counting_seconds, refuse_if_too_large
from nbcore.errors import InputError
from nbcore.features import Features, for_features, with_vocabulary
from nbcore.lazy import cached_property
from nbcore.model import Explanation, Model, fit, fit_scorer
from nbcore.questions.examples import Examples
from nbcore.recipe import Recipe
from nbcore.sources.editing import split_like
from nbcore.splitting import Split, hold_out
from nbcore.vader.polarity import Polarity, polarity
from pages.common.inputs import state
from pages.common.inputs.state import Source
from pages.common.palette import Palette
from pages.common.server import tuning, workers

Result = TypeVar("Result")

MAX_TEXT = 200_000  # characters in the live box
SHARED_ENTRIES = 64
QUICK_CELLS = 100_000  # filled cells on which a library's classifier trains in a moment


@dataclass(frozen=True)
class Pipeline:
    """Each part is worked out when first asked for, and may raise an InputError then."""

    source: Source
    recipe: Recipe

    @property
    def corpus(self) -> Corpus:
        return self.source.corpus

    def but(self, **settings: Any) -> "Pipeline":
        return Pipeline(self.source, self.recipe.but(**settings))

    def cached(self, stage: str, key: object, build: Callable[[], Result], keep: int = 3) -> Result:
        """`build()`, once for this corpus and `key`. The key must never hold the user's text."""
        store = _store(stage, keep if self.source.kind != "sample" else None)
        return store(f"{self.corpus.digest} {key!r}", build)

    @cached_property
    def split(self) -> Split:
        return self.cached(
            "split", self.recipe.seed, lambda: hold_out(self.corpus, self.recipe.seed)
        )

    @cached_property
    def bag(self) -> Bag:
        settings = self.recipe.up_to("ngram_range")
        return self.cached("bag", settings.changes(), lambda: self._count(settings))

    @cached_property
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

    @cached_property
    def model(self) -> Model:
        return self.cached("model", self.recipe.changes(), self._fit)

    @cached_property
    def verdicts(self) -> Indices:
        """The model's class for each of `split.judged`."""
        key = self.recipe.changes()
        return self.cached("verdicts", key, lambda: self.model.predict_rows(self.split.judged), 16)

    @property
    def accuracy(self) -> float:
        return float((self.verdicts == self.corpus.class_ids[self.split.judged]).mean())

    @cached_property
    def polarity(self) -> Polarity:
        told = (self.source.positive, self.source.negative)
        return self.cached("polarity", told, lambda: polarity(self.corpus, *told))

    @cached_property
    def palette(self) -> Palette:
        return Palette(self.corpus.classes, self.source.positive)

    @cached_property
    def examples(self) -> Examples:
        key = (self.features.recipe.changes(), self.recipe.seed)
        return self.cached("examples", key, lambda: Examples(self.features), keep=1)

    def explain(self, text: str) -> Explanation:
        return self.model.explain(within_limit(text))

    def keep_bag(self, bag: Bag) -> None:
        """Take a count of this corpus that was made elsewhere."""
        self.cached("bag", bag.terms.recipe.changes(), lambda: bag)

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

    @cached_property
    def own_split(self) -> Split:
        return Pipeline(self.source, self.recipe).split

    @cached_property
    def split(self) -> Split:
        old, new = (self.corpus, self.own_split), (self.after.corpus, self.after.split)
        return self.cached("split", self.recipe.seed, lambda: split_like(*old, *new))

    def cached(self, stage: str, key: object, build: Callable[[], Result], keep: int = 3) -> Result:
        if stage == "bag":  # the one stage that does not depend on the split
            return super().cached(stage, key, build, keep)
        digests = f"{self.corpus.digest} {self.after.corpus.digest}"
        return _store(f"{stage} before", 1)(f"{digests} {key!r}", build)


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


@cache
def _store(stage: str, private_entries: int | None) -> Callable[[str, Callable[[], Any]], Any]:
    def lookup(key: str, _build: Callable[[], Any]) -> Any:
        return _build()

    lookup.__qualname__ = f"{stage}.{private_entries}"  # Streamlit tells caches apart by name
    return st.cache_resource(
        max_entries=private_entries or SHARED_ENTRIES,
        scope="session" if private_entries else "global",
        show_spinner=False,
    )(lookup)
