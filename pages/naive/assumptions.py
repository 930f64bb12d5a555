"""Five experiments on the user's sentence. Each is drawn again on every keystroke."""

from functools import partial

import streamlit as st

from nbcore.bayes import NO_VERDICT
from nbcore.questions.assumptions import (
    NEGATED,
    REPAIRS,
    Repair,
    log_orders,
    long_product,
    reorderings,
    repairs,
    said_again,
)
from nbcore.questions.correlation import WordPair, correlated_pairs
from pages.common import background
from pages.common.charts import chart
from pages.common.controls import locked
from pages.common.display import picked, picture, show
from pages.common.inputs import state
from pages.common.markup import Html, notice, small, span
from pages.common.numbers import percent, plural
from pages.common.pipeline import Pipeline, previous
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import leading_pair, pair_with, said, word_bars
from pages.naive import assumptions_view as views
from pages.naive import products_view

QUICK_CHARACTERS = 150_000  # in a corpus whose four models are trained without the pool
MOST_PAIRS = 3
REPEATS = (1, 2, 3, 5)
MOST_REREAD = 15_000  # characters of a repeated text, on each keystroke
MOST_WORDS = 50  # of the user's text, searched for pairs


def negation(pipeline: Pipeline, text: str) -> None:
    why, old, palette = pipeline.explain(text), previous(), pipeline.palette
    corpus, recipe, split = pipeline.corpus, pipeline.recipe, pipeline.split
    work = partial(repairs, corpus, recipe, split.train, split.judged)
    key = recipe.but(**REPAIRS["Single words"]).changes()
    draw = partial(_repair_table, pipeline, text)
    plain = recipe.tokenizer in ("words", "whitespace") and len(corpus.classes) <= 10
    if plain and corpus.characters <= QUICK_CHARACTERS:
        draw(pipeline.cached("repairs", key, lambda: list(work()), keep=1))
    else:
        job = background.start("repairs", (corpus.digest, key), work)
        background.watch("repairs", job, draw, lambda done: (len(done) / len(REPAIRS), "Training"))
    pick, before = picked("negation"), old.explain(text) if old else None
    picture(
        "negation",
        word_bars(why, palette, waterfall=True, chosen=pick, before=before),
        small("Before your last change (dashed): ", said(before, palette)) if before else None,
        opened(why, palette, pick),
    )


def _repair_table(pipeline: Pipeline, text: str, tried: list[Repair]) -> None:
    def apply(pick: str) -> None:
        if not locked():
            state.change(**REPAIRS.get(pick.removeprefix(views.REPAIR), {}))
            st.rerun()

    texts = {"Your text": text}
    if text != NEGATED and pipeline.polarity.applies:
        texts["“I am not happy…”"] = NEGATED
    now = next(
        (name for name, s in REPAIRS.items() if pipeline.recipe.but(**s) == pipeline.recipe), None
    )
    whys = {title: [one.model.explain(texts[title]) for one in tried] for title in texts}
    table = views.repair_table(tried, whys, pipeline.palette, now, pipeline.split.holds_out)
    example = span(f" The example is “{NEGATED}”.", css="spare") if len(texts) > 1 else None
    hint = small("" if locked() else "Select a repair to use it on every page.", example)
    picture("repairs", table, hint, on_pick=apply)


def word_order(pipeline: Pipeline, text: str) -> None:
    why, pick, palette = pipeline.explain(text), picked("order"), pipeline.palette
    words = text.split() if len(text.split()) > 1 else why.trace.raw
    others = {name: pipeline.model.explain(order) for name, order in reorderings(words).items()}
    table = views.order_table(why, others, log_orders(words), palette, pick)
    picture("order", table, opened(why, palette, pick))


def linked_pairs(pipeline: Pipeline) -> list[WordPair]:
    key = (pipeline.features.recipe.changes(), pipeline.recipe.seed)
    return pipeline.cached(
        "word pairs", key, lambda: correlated_pairs(pipeline.features, MOST_PAIRS)
    )


def counted_twice(pipeline: Pipeline, text: str) -> None:
    why, model = pipeline.explain(text), pipeline.model
    features, palette = pipeline.features, pipeline.palette
    common, searched = linked_pairs(pipeline), "your text"
    if len(why.terms) > MOST_WORDS:
        searched = f"your text's first {MOST_WORDS} different words"
    own = correlated_pairs(features, MOST_PAIRS - 1, among=why.columns[:MOST_WORDS])
    own = [pair for pair in own if pair.both > 1]  # one text in common is no habit
    pairs = {views.pair_key(pair): pair for pair in own + common}
    if pairs:
        telling = [pair for pair in own if pair.observed > 2 * pair.assumed]
        chosen = pairs.get(picked("pairs") or "") or (telling + common + own)[0]
        words = features.names(chosen.columns)
        alone, together = model.explain(words[0]), model.explain(" ".join(words))
        clue = views.second_clue(words, alone, together, palette)
        picture(
            "pairs",
            views.pair_choices(f"Linked in {searched}", own, model, chosen),
            views.pair_choices("Most linked in the corpus", common, model, chosen),
            views.joint_frequency(chosen, model, palette, clue),
        )
    else:
        show(small(views.NO_PAIRS))
    again = {times: said_again(why, times, MOST_REREAD) for times in REPEATS}
    show(views.repeats(why, again, palette))


def with_smoothing(pipeline: Pipeline, **settings: str) -> Pipeline:
    return pipeline.but(classifier="multinomial", alpha=pipeline.recipe.alpha or 1, **settings)


def zero_count(pipeline: Pipeline, text: str) -> None:
    smoothed = with_smoothing(pipeline)
    pipelines = {"unsmoothed": smoothed.but(alpha=0), "smoothed": smoothed}
    whys = {key: each.explain(text) for key, each in pipelines.items()}
    # One pair for both cards, and it holds both their verdicts.
    pair = pair_with(whys["smoothed"], pipeline.palette, [whys["unsmoothed"].label])
    for key, why in whys.items():
        with st.container(border=True):
            working = opened(why, pipeline.palette, picked(key), pair)
            products = products_view.products(why, pair, pipeline.palette)
            picture(key, products, _score(pipelines[key]), working)
    if pipeline.recipe.kind.counts != "tokens":
        show(small("This experiment always uses multinomial Naive Bayes."))


def _score(pipeline: Pipeline) -> Html:
    silent = int((pipeline.verdicts == NO_VERDICT).sum())
    kind = "held-out text" if pipeline.split.holds_out else "training text"
    judged, right = plural(len(pipeline.verdicts), kind), percent(pipeline.accuracy)
    return small(f"Of {judged}, {right} right; {silent:,} with no verdict.")


def underflow(pipeline: Pipeline, text: str) -> None:
    plain = with_smoothing(pipeline, weighting="count")
    plain = plain.but(prior=None, prior_class=None) if pipeline.recipe.prior in (0, 1) else plain
    why, palette = plain.explain(text), pipeline.palette
    if not why.terms:
        show(notice("No word here is in the vocabulary, so there is nothing to multiply."))
        return
    pair = list(leading_pair(why, palette))
    run, names = long_product(why, pair), [why.model.classes[place] for place in pair]
    show(products_view.underflow_headline(run, names, palette))
    alt = "Each class's product stops at the smallest float; its sum of logs carries on."
    curves = products_view.underflow_curves(run, names, palette)
    chart(curves, "Words multiplied", "Power of ten", alt, height=250)
    show(
        products_view.underflow_table(run, int(why.counts.sum()), names, palette),
        small(
            "Shown for smoothed multinomial Naive Bayes on counts. "
            * (plain.recipe != pipeline.recipe),
            "Each n-gram counts as a word." * (pipeline.recipe.ngram_range[1] > 1),
        ),
    )
