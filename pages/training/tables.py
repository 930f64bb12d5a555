"""The tabs of the Training page."""

import numpy as np
import streamlit as st

from nbcore.questions.inspection import after, largest, ranked, search, telling_words, word_weights
from nbcore.questions.word_map import word_map
from pages.common.charts import Trace, chart, guide, literal
from pages.common.controls import live_box
from pages.common.display import live, picked, picture, show
from pages.common.markup import Html, div, notice, p, quote, small
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline
from pages.common.views import arithmetic
from pages.common.views.prediction import WORD, Pair
from pages.training.likelihoods_view import (
    lead_bars,
    likelihood_table,
    shown_classes,
    training_step,
)

ROWS = 10
ORDERS = {
    "mine": "Your words first",
    "count": "Commonest first",
    "highest": "Highest λ first",
    "lowest": "Lowest λ first",
    "alphabet": "A to Z",
}


def opened_word(pipeline: Pipeline, pair: Pair | None, pick: str | None) -> Html | None:
    """The picked word's arithmetic, for `pair` or else the two classes that it favours most."""
    column = pipeline.features.column(pick.removeprefix(WORD)) if pick else None
    if column is None:
        return None
    if pair is None:
        first, second = largest(word_weights(pipeline.model)[:, column], 2).tolist()
        pair = first, second
    return div(arithmetic.word(pipeline.model, column, pipeline.palette, pair), css="opened")


@live
def table(pipeline: Pipeline, pair: Pair) -> None:
    box, filters = st.columns(2)
    filters = filters.container(horizontal=True, wrap=False)
    with box:
        why = pipeline.explain(live_box(optional=True))
    query = filters.text_input("Find words", live=True, type="search", key="find").strip()
    order = filters.selectbox("Order", ORDERS, format_func=ORDERS.__getitem__, key="order")
    among = search(pipeline.features, query) if query else np.arange(pipeline.features.size)
    rows = st.session_state.get("rows") or ROWS
    columns = ranked(pipeline.model, among, "count" if order == "mine" else order, pair, rows)
    if order == "mine" and not query:
        columns = np.array([*dict.fromkeys([*why.columns, *columns])][:rows], np.intp)
    pick = picked("table")
    picture(
        "table",
        likelihood_table(pipeline.model, columns, pipeline.palette, pair, set(why.terms), pick),
        opened_word(pipeline, pair, pick),
        small(
            f"Showing {len(columns):,} of {plural(len(among), 'term')}. Select a row to open it. ",
            "Hatched: the count is zero, so only α is left." if pipeline.model.fractions else None,
        ),
    )
    if len(among) > ROWS:
        st.segmented_control("Rows", [ROWS, 25, 100], default=ROWS, key="rows", size="small")


@live
def step_by_step(pipeline: Pipeline, pair: Pair) -> None:
    texts = len(pipeline.features.rows)
    if not pipeline.recipe.kind.from_counts or pipeline.recipe.kind.counts == "others":
        show(notice("These steps are the multinomial model's; yours starts from the same counts."))
    key = f"step-{texts}"
    read = st.session_state.setdefault(key, 1)

    def move(by: int) -> None:
        st.session_state[key] = min(texts, max(1, st.session_state[key] + by))

    with st.container(key="reading-on", horizontal=True, vertical_alignment="center"):
        st.button("Previous text", on_click=move, args=(-1,), disabled=read == 1)
        st.button("Next text", on_click=move, args=(1,), disabled=read == texts, type="primary")
        st.slider("Training texts read", 1, texts, key=key)
    model, palette = pipeline.model, pipeline.palette
    places = shown_classes(model, palette, pair)
    show(training_step(model, after(model, read), palette, places), _coming(pipeline, read))


def _coming(pipeline: Pipeline, read: int) -> Html | None:
    """So that a reader can say what will change."""
    if read == len(rows := pipeline.features.rows):
        return None
    label, text = pipeline.corpus.labels[rows[read]], pipeline.corpus.texts[rows[read]]
    return p("Next comes: ", pipeline.palette.chip(label), " ", quote(text, 300))


@live
def telling(pipeline: Pipeline, pair: Pair) -> None:
    model, pick, leads = pipeline.model, picked("telling"), {}
    for place in shown_classes(model, pipeline.palette, pair):
        columns, sizes = telling_words(model, place, ROWS)
        words = model.features.names(columns)
        leads[model.classes[place]] = dict(zip(words, sizes.tolist(), strict=True))
    picture(
        "telling",
        lead_bars(leads, pipeline.palette, pick),
        opened_word(pipeline, None, pick),
        small(
            "Each bar is the word's lead over the nearest other class: a ratio, not a frequency."
        ),
    )


def frequency_map(pipeline: Pipeline, pair: Pair) -> None:
    right, left = (pipeline.model.classes[place] for place in pair)
    points = word_map(pipeline.model, pair)
    colours = pipeline.palette.colour(right), pipeline.palette.colour(left)
    dots = {
        "x": points.x,
        "y": points.y,
        "mode": "markers",
        "hovertext": [literal(", ".join(words[:8])) for words in points.words],
        "hoverinfo": "text",
        "marker": {
            "color": np.where(points.y < points.slope * points.x, *colours).tolist(),
            "size": 9,
            "opacity": 0.55,
        },
    }

    def labels(places: list[int]) -> Trace:
        texts = [literal(points.labels[at]) for at in places]
        looks = {
            "mode": "text",
            "textposition": "top center",
            "cliponaxis": False,
            "hoverinfo": "skip",
        }
        return {"x": points.x[places], "y": points.y[places], "text": texts} | looks

    spare = [at for at in points.labels if at not in points.on_a_phone]  # hidden by style.css
    ends = np.array([1, max(points.x.max(), points.y.max())])
    scale = {"type": "log", "tickvals": [n * 10**power for power in range(8) for n in (1, 2, 5)]}
    chart(
        [
            guide(ends, points.slope * ends, ""),
            dots,
            labels(points.on_a_phone),
            labels(spare),
        ],
        f"Count in {literal(right)} + 1",
        f"Count in {literal(left)} + 1",
        alt="Each word's count in one class against the other. Likelihoods has the numbers.",
        height=400,
        xaxis=scale,
        yaxis=scale,
        showlegend=False,
    )
    show(
        small(
            f"The {plural(sum(map(len, points.words)), 'commonest term')}. On the dotted line a "
            "word is equally likely in both classes; the further from it, the more it tells."
        )
    )
