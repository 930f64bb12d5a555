"""Five experiments on the user's sentence. Each is drawn again on every keystroke."""

from functools import partial

import streamlit as st

from nbcore.questions.assumptions import NEGATED, REPAIRS, Repair, long_product, repairs
from nbcore.questions.correlation import WordPair, correlated_pairs
from nbcore.ui import background, state
from nbcore.ui.charts import chart
from nbcore.ui.controls import locked
from nbcore.ui.display import picked, picture, show
from nbcore.ui.lab import Lab, previous
from nbcore.ui.markup import notice, small
from nbcore.ui.views import assumptions as views
from nbcore.ui.views import products
from nbcore.ui.views.arithmetic import opened
from nbcore.ui.views.prediction import leading_pair, pair_with, said, word_bars

QUICK_CHARACTERS = 150_000  # in a corpus whose four models are trained without the pool
MOST_PAIRS = 3
MOST_WORDS = 50  # of the user's text, searched for pairs


def negation(lab: Lab, text: str) -> None:
    why, old, palette = lab.explain(text), previous(), lab.palette
    work = partial(repairs, lab.corpus, lab.recipe, lab.split.train, lab.judged_rows)
    key = lab.recipe.but(**REPAIRS["Single words"]).changes()
    draw = partial(_repair_table, lab, text)
    plain = lab.recipe.tokenizer in ("words", "whitespace") and len(lab.corpus.classes) <= 10
    if plain and lab.corpus.characters <= QUICK_CHARACTERS:
        draw(lab.cached("repairs", key, lambda: list(work()), keep=1))
    else:
        job = background.start("repairs", (lab.corpus.digest, key), work)
        background.watch("repairs", job, draw, lambda done: (len(done) / len(REPAIRS), "Training"))
    pick, before = picked("negation"), old.explain(text) if old else None
    picture(
        "negation",
        word_bars(why, palette, waterfall=True, chosen=pick, before=before),
        small("Before your last change (dashed): ", said(before, palette)) if before else None,
        opened(why, palette, pick),
    )


def _repair_table(lab: Lab, text: str, tried: list[Repair]) -> None:
    def apply(pick: str) -> None:
        if not locked():
            state.change(**REPAIRS.get(pick.removeprefix(views.REPAIR), {}))
            st.rerun()

    texts = {"Your text": text}
    if text != NEGATED and lab.polarity.applies:
        texts["“I am not happy…”"] = NEGATED
    now = next((name for name, s in REPAIRS.items() if lab.recipe.but(**s) == lab.recipe), None)
    table = views.repair_table(tried, texts, lab.palette, now, held_out=len(lab.split.test) > 0)
    example = f" The example is “{NEGATED}”." if len(texts) > 1 else ""
    hint = small("" if locked() else "Select a repair to use it on every page.", example)
    picture("repairs", table, hint, on_pick=apply)


def word_order(lab: Lab, text: str) -> None:
    why, pick = lab.explain(text), picked("order")
    picture("order", views.order_table(why, lab.palette, pick), opened(why, lab.palette, pick))


def linked_pairs(lab: Lab) -> list[WordPair]:
    key = (lab.features.recipe.changes(), lab.recipe.seed)
    return lab.cached("word pairs", key, lambda: correlated_pairs(lab.features, MOST_PAIRS))


def counted_twice(lab: Lab, text: str) -> None:
    why, model, features = lab.explain(text), lab.model, lab.features
    common, searched = linked_pairs(lab), "your text"
    if len(why.terms) > MOST_WORDS:
        searched = f"your text's first {MOST_WORDS} different words"
    own = correlated_pairs(features, MOST_PAIRS - 1, among=why.columns[:MOST_WORDS])
    own = [pair for pair in own if pair.both > 1]  # one text in common is no habit
    pairs = {views.pair_key(pair): pair for pair in own + common}
    if pairs:
        telling = [pair for pair in own if pair.observed > 2 * pair.assumed]
        chosen = pairs.get(picked("pairs") or "") or (telling + common + own)[0]
        picture(
            "pairs",
            views.pair_choices(f"Linked in {searched}", own, model, chosen),
            views.pair_choices("Most linked in the corpus", common, model, chosen),
            views.joint_frequency(chosen, model, lab.palette),
        )
    else:
        show(views.no_pairs())
    show(views.repeats(why, lab.palette))


def with_smoothing(lab: Lab, **settings: str) -> Lab:
    return lab.but(classifier="multinomial", alpha=lab.recipe.alpha or 1, **settings)


def zero_count(lab: Lab, text: str) -> None:
    smoothed = with_smoothing(lab)
    labs = {"unsmoothed": smoothed.but(alpha=0), "smoothed": smoothed}
    whys = {key: each.explain(text) for key, each in labs.items()}
    # One pair for both cards, and it holds both their verdicts.
    pair = pair_with(whys["smoothed"], lab.palette, [whys["unsmoothed"].label])
    for key, why in whys.items():
        with st.container(border=True):
            working = opened(why, lab.palette, picked(key), pair)
            picture(key, products.products(labs[key], why, pair), working)
    if lab.recipe.classifier != "multinomial":
        show(small("This experiment always uses multinomial Naive Bayes."))


def underflow(lab: Lab, text: str) -> None:
    plain = with_smoothing(lab, weighting="count")
    plain = plain.but(prior=None, prior_class=None) if lab.recipe.prior in (0, 1) else plain
    why, palette = plain.explain(text), lab.palette
    if not why.terms:
        show(notice("No word here is in the vocabulary, so there is nothing to multiply."))
        return
    pair = list(leading_pair(why, palette))
    run, names = long_product(why, pair), [why.model.classes[place] for place in pair]
    show(products.underflow_headline(run, names, palette))
    alt = "Each class's product stops at the smallest float; its sum of logs carries on."
    curves = products.underflow_curves(run, names, palette)
    chart(curves, "Words multiplied", "Power of ten", alt, height=250)
    show(
        products.underflow_table(run, int(why.counts.sum()), names, palette),
        small(
            "Shown for smoothed multinomial Naive Bayes on counts. " * (plain.recipe != lab.recipe),
            "Each n-gram counts as a word." * (lab.recipe.ngram_range[1] > 1),
        ),
    )
