"""A log of the settings that were tried on each corpus, and how they scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nbcore.corpus import Corpus
from nbcore.counting import count_terms
from nbcore.errors import InputError
from nbcore.evaluate.cross_validation import FOLDS, different_texts, sweep_steps
from nbcore.evaluate.metrics import Share
from nbcore.recipe import Recipe
from nbcore.splitting import hold_out

MOST_RUNS = 50


@dataclass(frozen=True)
class Run:
    """Plain values only, so that a browser can keep it as JSON."""

    number: int
    corpus: str
    digest: str
    settings: dict[str, Any]
    optimistic: bool  # the corpus is model-written
    training: float
    tested: int  # held-out texts; none for a small corpus
    right: int
    macro_f1: float
    validated: float | None = None  # by cross-validation inside the training part

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.settings)

    @property
    def held_out(self) -> Share:
        return Share(self.right, self.tested)


def logged(runs: list[Run], new: Run) -> list[Run]:
    """The log with a run added, unless it has been tried already. The oldest make room."""
    if any((run.digest, run.recipe) == (new.digest, new.recipe) for run in runs):
        return runs
    return [*runs, new][-MOST_RUNS:]


def validation_steps(corpus: Corpus, runs: list[Run]) -> Iterator[dict[int, float | None]]:
    """A job: the cross-validated accuracy of each run so far, by its number."""
    done: dict[int, float | None] = {}
    bag = None
    for run in runs:
        recipe, rows = run.recipe, hold_out(corpus, run.recipe.seed).train
        if bag is None or bag.terms.recipe != recipe.up_to("ngram_range"):
            bag = count_terms(corpus, recipe)
        folds = min(FOLDS, different_texts(corpus, rows))
        try:
            for step in sweep_steps(bag, recipe, rows, [recipe.alpha], folds, recipe.seed):
                if isinstance(step, dict):
                    done[run.number] = step[recipe.alpha].accuracy
                yield dict(done)
        except InputError:  # a fold that the cut-offs leave no words must not stop the other runs
            done[run.number] = None
            yield dict(done)
