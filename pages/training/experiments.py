"""The "Try this" experiments of the Training page. Each note is computed."""

import numpy as np

from nbcore.explain import contrast
from nbcore.questions.inspection import word_weights
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content
from pages.common.notes import change, listed, moved, verdict
from pages.common.numbers import signed
from pages.common.views.prediction import Pair

TOO_MUCH = 100  # α


def _zeros(_: Moment, after: Moment) -> Content:
    counts = after.pipeline.features.class_totals
    return [
        f"{int((counts == 0).sum()):,} of the {counts.size:,} counts are zero, and now so are "
        "their likelihoods. One such word rules a class out. Your sentence: ",
        verdict(after),
        ".",
    ]


def experiments(pair: Pair) -> tuple[Experiment, ...]:
    """`pair` are the classes whose λ the page shows."""

    def flattened(before: Moment, after: Moment) -> Content:
        pipelines = after.pipeline.but(alpha=before.pipeline.recipe.alpha), after.pipeline
        was, now = (contrast(word_weights(one.model), *pair) for one in pipelines)
        strongest = int(np.abs(was).argmax())
        word = ["The λ of the strongest word, ", listed(after.pipeline.features.names([strongest]))]
        return [
            change([word, ","], signed(was[strongest]), signed(now[strongest])),
            "The more α adds, the less the counts matter. ",
            moved(before, after),
        ]

    return (
        Experiment(
            "No smoothing",
            _zeros,
            {"alpha": 0, "classifier": "multinomial"},
            needs=lambda now: not now.pipeline.features.class_totals.all(),
        ),
        Experiment(
            "Far too much smoothing",
            flattened,
            {"alpha": TOO_MUCH, "classifier": "multinomial"},
            needs=lambda now: now.pipeline.recipe.alpha < TOO_MUCH,
        ),
    )
