"""A comparison as a page runs it: the job, the table that it fills, and the models it sends."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from nbcore import jobs
from nbcore.evaluate.compare import Refusal, Result, compare, weighed_for
from nbcore.evaluate.compared_models import recipe_of
from nbcore.evaluate.cross_validation import small_folds
from nbcore.model import Model
from nbcore.neural import all_models
from nbcore.neural.results import Scored
from nbcore.splitting import Split
from pages.common import background, networks
from pages.common.display import picked, picture
from pages.common.markup import Html, notice, small
from pages.common.model_names import name_of
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline
from pages.common.views.accuracy import OPTIMISTIC
from pages.compare.scoreboard import Board, finished, headline, opened, scoreboard

Update = Result | Refusal

JOB = "compare"
NOT_CROSS_VALIDATED = (
    "It has no fair score here: no text is held out, and training a network again for each fold "
    "would take too long. Choose a larger corpus."
)


@dataclass(frozen=True)
class Comparison:
    """Some models on one split. With `neural`, the neural models join, and it is theirs."""

    pipeline: Pipeline
    keys: tuple[str, ...]
    neural: bool

    @property
    def split(self) -> Split:
        return networks.timed_split(self.pipeline) if self.neural else self.pipeline.split

    @property
    def networks(self) -> dict[str, Scored]:
        return networks.scored(self.pipeline) if self.neural else {}

    @property
    def key(self) -> object:
        """Which classifier the other pages use makes no difference here."""
        settings = self.pipeline.recipe.but(classifier="multinomial").changes()
        is_sampled = networks.is_sampled(self.pipeline, self.split)
        return settings, self.keys, is_sampled, self.pipeline.polarity

    def find(self) -> jobs.Job | None:
        return background.find(JOB, self.key, self.pipeline)

    @property
    def is_running(self) -> bool:
        job = self.find()
        return job is not None and job.busy

    def start(self) -> jobs.Job:
        pipeline = self.pipeline
        arguments = pipeline.corpus, pipeline.recipe, self.split, self.keys, pipeline.polarity
        return background.start(JOB, self.key, compare, *arguments, shared=pipeline)

    def results(self) -> dict[str, Result]:
        """Those that have come in so far."""
        job = self.find()
        return finished(job.updates) if job else {}

    def remembered(self) -> dict[str, Result]:
        """The results, if these settings were ever run to the end. It starts and stops nothing."""
        return finished(background.finished(JOB, self.key, self.pipeline))

    def board(self, updates: Sequence[Update]) -> Board:
        board: dict[str, Update | None] = dict.fromkeys(self.keys)
        board |= {update.key: update for update in updates}
        for key, scored in self.networks.items():
            if self.split.holds_out:
                board[key] = scored.as_result(self.pipeline.corpus, self.split.test)
            else:
                board[key] = Refusal(key, NOT_CROSS_VALIDATED)
        return board

    def watch(self, reference: str) -> None:
        has_settings = bool(self.pipeline.recipe.changes().keys() - {"classifier", "seed"})

        def draw(updates: list[Update]) -> None:
            board, pick = self.board(updates), picked(JOB)
            picture(
                JOB,
                self.caution(),
                headline(board),
                scoreboard(board, reference, pick, has_settings),
                opened(board, reference, pick, self.pipeline.palette),
                self.footnote(board, reference),
            )

        def progress(updates: list[Update]) -> tuple[float, str]:
            now = self.keys[min(len(updates), len(self.keys) - 1)]
            return len(updates) / len(self.keys), f"Running: {name_of(now)}"

        background.watch(JOB, self.start(), draw, progress)

    def footnote(self, board: Board, reference: str) -> Html:
        notes = [f"Gaps are from {name_of(reference)}. Select any name or number to open it."]
        vader = board.get("vader")
        if isinstance(vader, Result) and (silent := int(vader.metrics.no_verdict.sum())):
            notes.append(f"VADER calls {plural(silent, 'text')} neutral, which counts as wrong.")
        for key, scored in self.networks.items():
            if scored.cuts:
                cut = plural(len(scored.cuts), "held-out text")
                notes.append(f"{name_of(key)} read only the start of {cut}.")
        if self.pipeline.source.model_written:
            notes.append(OPTIMISTIC)
        if "sentiment" in board:
            notes.append(all_models()["sentiment"].caveat)
        return small(" ".join(notes))

    def caution(self) -> Html | None:
        split, whole = self.split, self.pipeline.split
        if not split.holds_out:
            return notice(
                "There are too few texts to hold any out, so the scores are cross-validated in "
                f"{plural(small_folds(self.pipeline.corpus), 'fold')}: no model is judged on a "
                "text that it learnt from."
            )
        if networks.is_sampled(self.pipeline, split):
            return notice(
                f"Sampled for time: every model here learns from the same {len(split.train):,} of "
                f"{len(whole.train):,} training texts, and is scored on the same "
                f"{len(split.test):,} of {len(whole.test):,} held-out texts."
            )
        return None

    def models(self) -> dict[str, Model]:
        """The linear models so far. The worker sent their weights; the features are ours."""
        pipeline, inputs = self.pipeline, self.key

        def model(result: Result) -> Model:
            assert result.scorer
            recipe = recipe_of(result.key, pipeline.recipe)
            features = weighed_for(recipe, networks.features_of(pipeline, self.split))
            return Model(recipe, features, result.scorer)

        return {
            key: pipeline.cached(f"compared {key}", inputs, partial(model, result), keep=1)
            for key, result in self.results().items()
            if result.scorer
        }
