"""Start: a prediction that moves as you type, in plain words, and the four entrances."""

from functools import partial

from nbcore.samples import SAMPLES
from pages.common import held_answer
from pages.common.controls import live_box
from pages.common.display import heading, live, picked, picture, show
from pages.common.markup import Html, b, inside, join, quote, small, span, tag
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline, current
from pages.common.views.plain import how_to_read, plain_bars, plainly_opened
from pages.common.views.prediction import verdict

ENTRANCES = {
    "learn": ("Learn", "New to this? See why it works, in twenty minutes. No maths needed."),
    "data": ("Explore", "Open every stage, and change it."),
    "project": ("My data", "Sort your own spreadsheet of texts."),
    "teach": ("Teach", "Give a lesson, and let the class vote."),
}


def drawn(pipeline: Pipeline, text: str, pick: str | None) -> Html:
    why, palette = pipeline.explain(text), pipeline.palette
    learnt, title = plural(len(pipeline.split.train), "text"), quote(pipeline.source.title, 60)
    return join(
        verdict(why, palette, plainly=True),
        plain_bars(why, palette, pick),
        plainly_opened(why, palette, pick),
        small(
            how_to_read(why),
            f"Tap a bar to see what was learnt, from {learnt} of ",
            b(title),
            ".",
        ),
    )


@live
def prediction(pipeline: Pipeline) -> None:
    text, pick, source = live_box(), picked("start"), pipeline.source
    draw = partial(drawn, pipeline, text, pick)
    # A class that opens the link together sees one picture, of our own sentence.
    is_first = source.kind == "sample" and text == SAMPLES[source.name].sentence and not pick
    key = pipeline.recipe.changes(), source.positive
    picture("start", pipeline.cached("start", key, draw) if is_first else draw())


heading(
    "Naive Bayes Lab",
    "A computer can tell what a text is about by counting its words. "
    "Type, and watch each word pull one way or the other.",
)
prediction(current())
if held_answer.is_on():
    held_answer.switch()
doors = (inside(page, b(name), span(what)) for page, (name, what) in ENTRANCES.items())
show(tag("nav", doors, css="entrances", aria_label="Where to begin"))
